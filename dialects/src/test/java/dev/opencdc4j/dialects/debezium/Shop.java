package dev.opencdc4j.dialects.debezium;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;

/** Two small tables with a column of one name and two meanings, and events of them. Quotes are written as '. */
final class Shop {
    static final Table ORDERS = Table.named("orders")
            .database(Database.POSTGRESQL)
            .column(Column.of("id", ColumnType.INT32).notNull())
            .column(Column.of("total", new ColumnType.Decimal(10, 2), "numeric(10,2)")
                    .notNull())
            .column(Column.of("note", ColumnType.TEXT))
            .key("id")
            .build();
    static final Table NOTES = Table.named("notes")
            .database(Database.POSTGRESQL)
            .column(Column.of("id", ColumnType.INT32).notNull())
            .column(Column.of("total", ColumnType.TEXT))
            .key("id")
            .build();
    static final Catalog CATALOG = Catalog.of(ORDERS, NOTES);

    private Shop() {}

    static EventReader reader() {
        return reader(Settings.connectorDefaults());
    }

    static EventReader reader(Settings settings) {
        return Dialects.named("debezium", settings).reader(CATALOG);
    }

    static String event(String op, String table, String before, String after) {
        return "{'before':" + before + ",'after':" + after
                + ",'source':{'version':'3.7.1.Final','connector':'postgresql',"
                + "'name':'pg','ts_ms':1700000000123,'snapshot':'false','db':'shop','sequence':'[\\'10\\',\\'20\\']',"
                + "'schema':'public','table':'" + table + "','txId':7,'lsn':1020},'op':'" + op
                + "','ts_ms':1700000000456}";
    }

    static String create(String table, String after) {
        return event("c", table, "null", after);
    }

    static byte[] bytes(String json) {
        return json.replace('\'', '"').getBytes(UTF_8);
    }

    static ChangeRecord change(EventReader reader, String json) {
        return (ChangeRecord) reader.read(Message.of(bytes(json))).get(0);
    }

    static StructuredData columns(Data data) {
        return (StructuredData) data;
    }
}
