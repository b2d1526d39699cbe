package dev.opencdc4j.codegen;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Other projects' schemas give the columns that the server listed after loading them. */
@Tag("public-data")
class PublicSchemasTest {
    private static Path ddl() {
        return Path.of(System.getProperty("public.data"), "ddl");
    }

    static List<Path> schemas() throws IOException {
        try (Stream<Path> folders = Files.list(ddl())) {
            return folders.filter(folder -> Files.exists(folder.resolve("columns.tsv")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("schemas")
    void agreesWithTheServer(Path folder) throws IOException {
        List<String> columns = new ArrayList<>();
        for (Table table :
                Sources.read(List.of(folder), null).require(name -> true).tables()) {
            for (Column column : table.columns()) {
                columns.add(String.join(
                        "\t",
                        table.name().name(),
                        "" + (table.columns().indexOf(column) + 1),
                        column.name(),
                        SourcesAssert.withoutSynonyms(column.sqlType()),
                        column.nullable() ? "YES" : "NO",
                        "" + (table.key().indexOf(column.name()) + 1)));
            }
        }
        List<String> expected = Files.readAllLines(folder.resolve("columns.tsv")).stream()
                .skip(1)
                .map(line -> {
                    String[] fields = line.split("\t", -1);
                    fields[4] = SourcesAssert.withoutSynonyms(fields[4]);
                    return String.join("\t", List.of(fields).subList(1, fields.length));
                })
                .toList();
        SourcesAssert.assertSameLines(columns, expected);
    }

    @ParameterizedTest
    @CsvSource({"chinook-sqlserver, SQL Server", "sakila-oracle, Oracle"})
    void refusesOtherDatabasesByName(String folder, String name) {
        assertThatThrownBy(() -> Sources.read(List.of(ddl().resolve(folder)), null))
                .hasMessageContaining("this is " + name + " SQL");
    }
}
