package dev.opencdc4j.dialects.upsolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Table;

/** Events of the shape that Upsolver documents, for one table. Single quotes stand for double ones. */
final class Events {
    static final Dialect UPSOLVER = Dialects.named("upsolver", Settings.connectorDefaults());

    static final Table PARCELS = Table.named("parcels")
            .column(Column.of("id", ColumnType.INT32).notNull())
            .column(Column.of("label", ColumnType.TEXT).notNull())
            .column(Column.of("weight", Simple.DOUBLE))
            .column(Column.of("fee", new ColumnType.Decimal(9, 2)))
            .column(Column.of("rate", new ColumnType.Decimal(null, null)))
            .column(Column.of("due", Simple.DATE))
            .column(Column.of("seen", new Temporal(Temporal.Kind.TIMESTAMP_TZ, 6)))
            .key("id")
            .build();
    static final Catalog CATALOG = Catalog.of(PARCELS);

    static final String ROW =
            "{'id':7,'label':'box','weight':3,'fee':1234.50,'rate':0.125,'due':19782,'seen':'2024-02-29T13:14:15.12Z'}";
    static final String OLD_ROW = ROW.replace("box", "bag");
    static final String INVENTED = "{'id':7,'label':'','weight':null,'fee':null,'rate':null,'due':null,'seen':null}";

    private Events() {}

    static String mysql(String operation, String rows) {
        return "{'time':'2024-02-29 15:45:07','data':{'operation':'" + operation
                + "','database_name':'post','table_name':'parcels','full_table_name':'post.parcels','primary_key':'7',"
                + rows
                + ",'metadata':{'binlog_file_name':'bin.000012','binlog_file_position':900,'binlog_row':2,'from_snapshot':false,'binlog_timestamp':1709214307000,'is_delete':"
                + operation.equals("delete") + "}}}";
    }

    static String postgres(String operation, String rows) {
        return "{'time':'2024-02-29 15:45:07','data':{'operation':'" + operation
                + "','database_name':'post','schema_name':'depot','table_name':'parcels','full_table_name':'post.depot.parcels','primary_key':'7',"
                + rows
                + ",'metadata':{'lsn':5000000000,'from_snapshot':false,'binlog_timestamp':1709214307123,'is_delete':"
                + operation.equals("delete") + ",'is_heartbeat':false}}}";
    }

    static Message message(String json) {
        return Message.of(json.replace('\'', '"').getBytes(UTF_8));
    }

    static ChangeRecord change(Catalog catalog, String json) {
        return (ChangeRecord) UPSOLVER.reader(catalog).read(message(json)).get(0);
    }

    static Object plain(Message message) {
        return Json.DEFAULT.parse(message.value());
    }
}
