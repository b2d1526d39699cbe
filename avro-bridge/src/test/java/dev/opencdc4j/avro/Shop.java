package dev.opencdc4j.avro;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** A table and its changes. */
final class Shop {
    static final Table ORDERS = orders(new ColumnType.Decimal(12, 2));
    static final Catalog CATALOG = Catalog.of(ORDERS);
    static final ChangeRecord ORDER = order(new BigDecimal("19.90"));

    private Shop() {}

    static Table orders(ColumnType total) {
        return Table.named("public", "orders")
                .database(Database.POSTGRESQL)
                .column(Column.of("id", ColumnType.INT64).notNull())
                .column(Column.of("total", total))
                .column(Column.of("placed at", new ColumnType.Temporal(ColumnType.Temporal.Kind.TIMESTAMP, 6)))
                .key("id")
                .build();
    }

    static ChangeRecord order(Object total) {
        Metadata metadata = Metadata.builder()
                .table(new TableName("shop", "public", "orders"))
                .log(LogPosition.ofLsn(77))
                .put(MetadataKey.CONNECTOR, "postgresql")
                .build();
        StructuredData row = StructuredData.of(
                Map.of("id", 7L, "total", total, "placed at", LocalDateTime.parse("2024-02-29T13:14:15.12")));
        return ChangeRecord.of(Operation.CREATE, metadata, StructuredData.of(Map.of("id", 7L)), Change.of(null, row));
    }

    static Settings inFolder(Path folder) {
        return Settings.of(Map.of("opencdc.avro.schemas", folder, "auto.register.schemas", true));
    }

    static Message write(String dialect, Settings settings, Event event) {
        return Dialects.named(dialect, settings)
                .writer(CATALOG)
                .write(event)
                .messages()
                .get(0);
    }

    static List<Event> read(String dialect, Settings settings, Message message) {
        return Dialects.named(dialect, settings).reader(CATALOG).read(message);
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
