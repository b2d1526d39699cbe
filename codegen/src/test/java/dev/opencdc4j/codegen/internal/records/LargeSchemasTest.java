package dev.opencdc4j.codegen.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.TypedTable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Schemas past the JVM's limits on a constructor, a method, a class and a string. */
class LargeSchemasTest {
    private static List<Column> columns(int count, ColumnType... types) {
        return IntStream.range(0, count)
                .mapToObj(i -> Column.of("c" + i, types[i % types.length]).notNull())
                .toList();
    }

    private static List<String> labels(int count) {
        return IntStream.range(0, count).mapToObj(i -> "label " + i).toList();
    }

    private static void assertWorks(Compiled compiled, Catalog source) {
        assertThat(compiled.catalog()).isEqualTo(source);
        for (TypedTable<Object> table : compiled.tables()) {
            Map<String, Object> values = new Awkward(1).row(table.table().columns());
            Object row = table.rowOf(StructuredData.of(values));
            assertThat(table.dataOf(row).asMap()).isEqualTo(values);
            assertThat(table.builder(row).build())
                    .isEqualTo(row)
                    .hasSameHashCodeAs(row)
                    .hasToString(row.toString());
        }
    }

    @Test
    void aTableIsARecordWhileAConstructorCanTakeIt() {
        Catalog source = Catalog.of(
                Catalogs.table("ints_fit", columns(254, ColumnType.INT32)),
                Catalogs.table("ints_over", columns(255, ColumnType.INT32)),
                Catalogs.table("longs_fit", columns(127, ColumnType.INT64)),
                Catalogs.table("longs_over", columns(128, ColumnType.INT64)),
                Catalogs.table("document", columns(1, new ColumnType.Struct(columns(300, ColumnType.TEXT)))));
        Compiled compiled = Compiled.of(source);
        assertWorks(compiled, source);
        assertThat(List.of("IntsFit", "IntsOver", "LongsFit", "LongsOver"))
                .map(name -> compiled.type(name).isRecord())
                .containsExactly(true, false, true, false);
    }

    @Test
    void theWidestTableOfPostgresHasTheSameMethods() {
        ColumnType moods = new ColumnType.ListOf(new ColumnType.Enumeration("mood", List.of("sad", "glad")));
        Table wide = Catalogs.table(
                        "wide",
                        columns(Integer.getInteger("wide.columns", 1600), ColumnType.INT64, ColumnType.TEXT, moods))
                .toBuilder()
                .key("c0")
                .build();
        Catalog source = Catalog.of(wide);
        Compiled compiled = Compiled.of(Generator.of(source, Compiled.USUAL), Map.of("com/example/User.java", """
                package com.example;
                class User {
                    static long next(Wide row) {
                        return row.toBuilder().set(Wide.C1599, row.key().c0() + 1).build().c1599();
                    }
                }
                """));
        assertWorks(compiled, source);
    }

    @Test
    void longListsAndLongText() {
        Table.Builder partitioned = Table.named("partitioned");
        IntStream.range(0, 6000).forEach(i -> partitioned.alias(TableName.of("part_" + i)));
        Catalog source = Catalog.of(
                partitioned.build(),
                Catalogs.table(
                        "essay",
                        List.of(Column.of("a", ColumnType.TEXT)
                                .withDefault(new Default.Constant("\u540d\ud83d\ude00".repeat(30_000))))),
                Catalogs.table(
                        "codes",
                        columns(
                                2,
                                new ColumnType.Enumeration(null, labels(JavaTypes.MOST_LABELS)),
                                new ColumnType.Enumeration(null, labels(10_000)))));
        Generator generator = Generator.of(source, Compiled.USUAL);
        assertWorks(Compiled.of(generator), source);
        assertThat(generator.warnings()).singleElement().asString().contains("column c1", "String");
    }

    @Test
    void moreTablesThanOneMethodCanList() {
        Catalog source = Catalog.of(IntStream.range(0, Integer.getInteger("many.tables", 1001))
                .mapToObj(i -> Table.named("table_" + i).build())
                .toList());
        assertThat(Compiled.of(source).catalog()).isEqualTo(source);
    }
}
