package dev.opencdc4j.dialects.internal.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table and its events in either dialect. Single quotes stand for double ones, and {@code ~} for a single one. */
final class Binlog {
    static final Table NOTES = table(
            Column.of("title", new ColumnType.Text(20)),
            Column.of("body", ColumnType.TEXT),
            Column.of("stars", ColumnType.INT32));

    private Binlog() {}

    static Table table(Column... columns) {
        Table.Builder table = Table.named("notes")
                .database(Database.MYSQL)
                .column(Column.of("id", ColumnType.INT32).notNull());
        Stream.of(columns).forEach(table::column);
        return table.key("id").build();
    }

    static Message message(String json) {
        return Message.of(json.replace('\'', '"').replace('~', '\'').getBytes(UTF_8));
    }

    /** An event of this type whose rows are given without their braces. */
    static Message event(String dialect, String type, String data, @Nullable String old, String more) {
        boolean canal = dialect.equals("canal");
        UnaryOperator<String> row = members -> canal ? "[{" + members + "}]" : "{" + members + "}";
        return message("{'database':'shop','table':'notes','type':'" + (canal ? type.toUpperCase(Locale.ROOT) : type)
                + "','data':" + row.apply(data) + (old == null ? "" : ",'old':" + row.apply(old)) + more + "}");
    }

    static ChangeRecord read(String dialect, Settings settings, Table table, Message message) {
        return (ChangeRecord) Dialects.named(dialect, settings)
                .reader(Catalog.of(table))
                .read(message)
                .get(0);
    }

    /** What is read for a column {@code c} that is printed as {@code json}. */
    static @Nullable Object value(
            String dialect, Settings settings, Column column, String json, @Nullable String mysqlType) {
        Message message = event(
                dialect,
                "insert",
                "'id':1,'c':" + json,
                null,
                mysqlType == null ? "" : ",'mysqlType':{'c':'" + mysqlType + "'}");
        return ((StructuredData) read(dialect, settings, table(column), message)
                        .payload()
                        .after())
                .cell("c");
    }

    static String text(Written written) {
        return new String(written.messages().get(0).value(), UTF_8).replace('"', '\'');
    }
}
