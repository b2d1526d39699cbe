package dev.opencdc4j.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import java.util.List;

/** A table, and Debezium's events of it. */
final class Orders {
    static final Table TABLE = Table.named("public", "orders")
            .database(Database.POSTGRESQL)
            .column(Column.of("id", ColumnType.INT32).notNull())
            .column(Column.of("status", new ColumnType.Enumeration("status", List.of("new", "paid")))
                    .notNull())
            .column(Column.of("total", new ColumnType.Decimal(5, 2), "numeric(5,2)"))
            .column(Column.of("code", new ColumnType.Text(3)))
            .column(Column.of("paid_at", new Temporal(Temporal.Kind.TIMESTAMP_TZ, 3)))
            .column(Column.of("due", Simple.DATE))
            .column(Column.of("extra", Simple.JSON))
            .column(Column.of("a/b~\"c\\", new ColumnType.ListOf(ColumnType.INT16)))
            .key("id")
            .build();
    static final Catalog CATALOG = Catalog.of(TABLE);

    private Orders() {}

    /** JSON with single quotes for double ones. */
    static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    static String envelope(String op, String before, String after) {
        return "{'before':" + before + ",'after':" + after + ",'op':'" + op
                + "','source':{'connector':'postgresql','snapshot':'false','db':'shop','schema':'public','table':'orders'}}";
    }

    /** An insert of the row with id 1, with these members too. */
    static byte[] insert(String members) {
        return json(envelope("c", "null", "{'id':1,'status':'new'" + (members.isEmpty() ? "" : ",") + members + "}"));
    }

    static List<String> places(List<Violation> violations) {
        return violations.stream()
                .map(violation -> (violation.part() == Violation.Part.KEY ? "key " : "") + violation.pointer() + " "
                        + violation.rule())
                .toList();
    }
}
