package dev.opencdc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.table.Catalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    private static final Path SHOP = Samples.RECORDED.resolve("postgres-shop");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''                                                     | subcommand",
                "convrt                                                 | convert",
                "convert -                                              | --to",
                "convert --to xml -                                     | choose among canal, debezium",
                "convert --to opencdc --from xml -                      | choose among canal, debezium",
                "convert --to opencdc missing.jsonl                     | missing.jsonl: no such file",
                "convert --to opencdc .                                 | is a folder",
                "convert --to opencdc --out missing/out -               | missing/out: no such file or folder",
                "convert --to opencdc --rejects - -                     | a file of its own",
                "convert --to opencdc --connector missing -             | missing: no such file",
                "convert --to opencdc --set opencdc.max.depth=deep -    | opencdc.max.depth must be a number",
                "convert --to opencdc --set depth -                     | KEY=VALUE",
                "replay --out pom.xml -                                 | pom.xml: is not a folder",
                "tables missing.sql                                     | missing.sql",
                "tables --database oracle missing.sql                   | oracle"
            })
    void aMistakeIsNamedOnStandardError(String line, String expected) {
        Run run = Run.of(line.isEmpty() ? List.of() : List.of(line.split(" "))).exits(2);

        assertThat(run.err()).contains(expected);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"convert", "replay", "inspect", "tables", "generate", "completion"})
    void eachCommandHasHelpWithExamplesAndIsCompleted(String command) {
        assertThat(Run.of(command, "--help").exits(0).out()).containsPattern("(?s)Examples:.*opencdc " + command);
        assertThat(Run.of("completion").exits(0).out()).contains("_picocli_opencdc_" + command);
    }

    @Test
    void tablesListsWhatTheMigrationsAddUpTo() {
        Run run = Run.of("tables", SHOP.resolve("schema.sql"), SHOP.resolve("changes.sql"))
                .exits(0);

        assertThat(run.out().replaceAll(" +", " "))
                .contains("customers (key id; dropped fax)", "order_lines (key order_id, line_no)")
                .contains("page_views (no key; replica identity full)", " vip boolean not null, default false\n");
    }

    @Test
    void theCatalogInJsonServesInPlaceOfTheSql(@TempDir Path folder) throws IOException {
        Run json =
                Run.of("tables", "--format", "json", SHOP.resolve("schema.sql")).exits(0);
        Path catalog = Files.writeString(folder.resolve("catalog.json"), json.out());

        assertThat(Catalog.fromJson(json.out()).tables())
                .map(table -> table.name().name())
                .containsExactlyInAnyOrder("customers", "orders", "order_lines", "page_views");
        assertThat(Run.of("tables", catalog)).isEqualTo(Run.of("tables", SHOP.resolve("schema.sql")));
    }

    @Test
    void generateFollowsItsChoicesAndRemovesWhatItNoLongerWrites(@TempDir Path out) throws IOException {
        List<Object> generate = List.of("generate", "--package", "shop", "--out", out, SHOP.resolve("schema.sql"));

        Run.of(generate).exits(0);
        Run.of(generate, "--include-table", "order*", "--class", "orders=Order", "--accessor", "orders.total=sum")
                .exits(0);

        assertThat(Samples.filesOf(out.resolve("shop")))
                .containsKeys("Order.java", "OrderLines.java", "Tables.java")
                .doesNotContainKeys("Orders.java", "Customers.java");
        assertThat(out.resolve("shop/Order.java")).content().contains("BigDecimal sum");
        assertThat(Run.of(generate, "--include-table", "nothing").exits(2).err())
                .contains("nothing");
    }

    @Test
    void runningOutOfMemoryIsSaidPlainly() {
        OutputStream greedy = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                throw new OutOfMemoryError();
            }
        };

        assertThat(Run.between(InputStream.nullInputStream(), greedy, "tables", SHOP.resolve("schema.sql"))
                        .exits(2)
                        .err())
                .contains("out of memory", "-Xmx");
    }
}
