package dev.opencdc4j.benchmarks;

import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.ReplicaIdentity;
import dev.opencdc4j.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams that the code was not tuned to. Their tables are drawn from the 40-column table, and so are their values. */
public enum Traffic {
    /** 200 tables of 4 to 24 columns, whose events take turns at random. */
    MANY_TABLES(200, 4, 24, Workload.EVENTS),
    /** One table of 300 columns. */
    MANY_COLUMNS(1, 300, 300, 400),
    /** A megabyte of text in each row. */
    LONG_TEXT(1, 12, 12, 8),
    /** Cyrillic, Chinese and emoji in place of ASCII. */
    NON_ASCII(1, 20, 20, Workload.EVENTS);

    private static final Column ID = Column.of("id", ColumnType.INT64, "bigint").notNull();
    private static final Column BODY = Column.of("body", ColumnType.TEXT, "text");
    private static final String PROSE =
            "A line of \"quoted\" prose, and then another one that is a little longer than that.\n";

    private final int tables;
    private final int fewestColumns;
    private final int mostColumns;
    private final int events;

    Traffic(int tables, int fewestColumns, int mostColumns, int events) {
        this.tables = tables;
        this.fewestColumns = fewestColumns;
        this.mostColumns = mostColumns;
        this.events = events;
    }

    /** A change and its table. */
    record Item(Table table, ChangeRecord change) {}

    static Catalog catalogOf(List<Item> items) {
        return Catalog.of(items.stream().map(Item::table).distinct().toList());
    }

    List<Item> items() {
        Random random = new Random(name().hashCode());
        List<Table> all =
                IntStream.range(0, tables).mapToObj(i -> table(i, random)).toList();
        List<ChangeRecord> recorded =
                Workload.WIDE.events().stream().map(ChangeRecord.class::cast).toList();
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < events; i++) {
            ChangeRecord like = recorded.get(i * recorded.size() / events);
            Table table = all.get(random.nextInt(tables));
            items.add(new Item(
                    table,
                    ChangeRecord.of(
                            like.operation(),
                            like.metadata()
                                    .with(MetadataKey.COLLECTION, table.name().name()),
                            like.key(),
                            Change.of(
                                    row(table, like.payload().before()),
                                    row(table, like.payload().after())))));
        }
        return items;
    }

    /** A column is named after its place and the one that it copies. */
    private Table table(int number, Random random) {
        List<Column> wide = Workload.WIDE.table().table().columns();
        Table.Builder table = Table.named("public", "table_" + number)
                .database(Database.POSTGRESQL)
                .replicaIdentity(ReplicaIdentity.FULL)
                .column(ID)
                .column(BODY)
                .key(ID.name());
        for (int i = random.nextInt(fewestColumns, mostColumns + 1); i > 2; i--) {
            Column column = wide.get(random.nextInt(wide.size()));
            table.column(Column.of(i + "_" + column.name(), column.type(), column.sqlType()));
        }
        return table.build();
    }

    private @Nullable StructuredData row(Table table, @Nullable Data wide) {
        if (!(wide instanceof StructuredData values)) {
            return null;
        }
        UnaryOperator<String> script = this == NON_ASCII ? Traffic::foreign : text -> text;
        StructuredData.Builder row = StructuredData.builder();
        for (Column column : table.columns()) {
            Object value = !column.equals(BODY)
                    ? values.get(column.name().replaceFirst("^\\d+_", ""))
                    : this == LONG_TEXT ? PROSE.repeat((1 << 20) / PROSE.length()) : values.get("remarks");
            row.put(
                    column.name(),
                    value instanceof String text && column.type() instanceof ColumnType.Text
                            ? script.apply(text)
                            : value);
        }
        return row.build();
    }

    private static String foreign(String text) {
        StringBuilder foreign = new StringBuilder();
        text.chars()
                .forEach(c ->
                        foreign.appendCodePoint(c == 'p' ? 0x1F600 : c < 'a' ? c : c < 'm' ? 0x3CF + c : 0x4E00 + c));
        return foreign.toString();
    }
}
