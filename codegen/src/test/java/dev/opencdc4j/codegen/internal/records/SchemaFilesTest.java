package dev.opencdc4j.codegen.internal.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaFilesTest {
    private static final List<String> DIALECTS = List.of("debezium", "typed-avro");

    @TempDir
    Path folder;

    private static Generator generator(String... names) {
        return Generator.of(
                Catalog.of(Stream.of(names)
                        .map(name -> Table.named(name)
                                .column(Column.of("id", ColumnType.INT32).notNull())
                                .key("id")
                                .build())
                        .toList()),
                Choices.of("shop"));
    }

    @Test
    void onlyWhatChangedIsWrittenAndWhatIsStaleGoes() throws IOException {
        assertThat(generator("carts", "orders").schemas(DIALECTS).writeTo(folder, "one"))
                .hasSize(8);
        Path own = Files.writeString(folder.resolve("shop/schemas/debezium/own.json"), "{}");

        assertThat(generator("carts", "orders").schemas(DIALECTS).writeTo(folder, "one"))
                .isEmpty();
        assertThat(generator("orders").schemas(DIALECTS).writeTo(folder, "one"))
                .hasSize(4)
                .allSatisfy(file -> assertThat(file).doesNotExist());
        assertThat(new Schema.Parser()
                        .parse(folder.resolve("shop/schemas/typed-avro/orders.key.avsc")
                                .toFile())
                        .getFields())
                .extracting(Schema.Field::name)
                .containsExactly("id");
        assertThat(generator("orders").schemas(List.of()).writeTo(folder, "one"))
                .hasSize(4);
        assertThat(own).exists();
    }

    @Test
    void aTableNameIsOnlyText() {
        assertThat(generator("../up", "gr\u00f6\u00dfe", "Orders", "orders")
                        .schemas(List.of("debezium-avro"))
                        .files()
                        .keySet())
                .filteredOn(path -> path.endsWith(".value.avsc"))
                .map(path -> path.replaceAll("^shop/schemas/debezium-avro/|\\.value\\.avsc$", ""))
                .containsExactlyInAnyOrder("%2E.%2Fup", "gr%C3%B6%C3%9Fe", "Orders~2", "orders");
    }

    @Test
    void anUnknownDialectAndAnUnknownSettingAreReportedTogether() {
        Catalog catalog = Catalog.of(Table.named("t")
                .column(Column.of("d", new ColumnType.Decimal(5, 2)))
                .build());

        assertThatThrownBy(() -> Generator.of(catalog, Choices.of("shop")).schemas(List.of("avro", "debezium")))
                .hasMessageContainingAll("choose among", "decimal.handling.mode");
    }

    @Test
    void aListOfDialectsMayHaveSpacesAfterItsCommas() {
        assertThat(generator("t").schemas(List.of("debezium", " Typed-Avro")).files())
                .containsKey("shop/schemas/typed-avro/t.value.avsc");
    }
}
