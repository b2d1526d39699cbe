package dev.opencdc4j.kafka.internal.structs;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.SchemaColumns;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.dialects.internal.connectjson.KeyReader;
import dev.opencdc4j.dialects.internal.connectjson.TablePlan;
import dev.opencdc4j.dialects.internal.connectjson.TablePlans;
import dev.opencdc4j.dialects.internal.connectjson.TablePlans.Style;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.OtherEvents;
import dev.opencdc4j.dialects.internal.envelope.RowEvents;
import dev.opencdc4j.dialects.internal.envelope.Source;
import dev.opencdc4j.dialects.internal.rows.TableNames;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.ReplicaIdentity;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads Debezium's messages of every kind as the connector makes them. It is safe to share between threads. */
public final class StructReader {
    private final Catalog catalog;
    private final Connector connector;
    private final Limits limits;
    private final TableNames tableNames;
    private final TablePlans withoutSchema;
    private final KeyReader jsonKeys;
    private final SchemaMemo<StructEnvelopes> envelopes = new SchemaMemo<>(StructEnvelopes::new);

    /** Only shards that are routed to one topic share a schema. */
    private final SchemaMemo<Memo<Use, StructRows>> rows = new SchemaMemo<>(schema -> new Memo<>(64));

    private final SchemaMemo<WireStruct.Shape> shapes = new SchemaMemo<>(this::shapeOf);

    private record Use(@Nullable TableName source, Style style, boolean asKey) {}

    public StructReader(Settings settings, Catalog catalog) {
        this.catalog = catalog;
        connector = Connector.forReading(settings);
        limits = settings.limits();
        tableNames = new TableNames(catalog, settings);
        Json json = Json.within(limits);
        withoutSchema = new TablePlans(json, connector, catalog, member -> false);
        jsonKeys = new KeyReader(json, withoutSchema);
    }

    /** The event of a value. {@code key} is a struct, raw {@link Bytes} or null; {@code message} has topic and headers. */
    public Event read(Message message, @Nullable Object key, Struct value) {
        StructEnvelopes plan = envelopes.get(value.schema());
        Envelope envelope = plan.read(value);
        envelope.headers = message.headers();
        Source source = envelope.source;
        if (envelope.op != null) {
            source.refuseMongoDb();
        } else if (Stream.of("ddl", "status", "ts_ms")
                .allMatch(name -> value.schema().field(name) == null)) {
            throw notAnEnvelope("a struct without op");
        }
        Operation operation = RowEvents.operation(envelope.op);
        TableName table = operation != null || "t".equals(envelope.op)
                ? tableNames.of(source.table(), message, plan.rowName())
                : source.table();
        envelope.table = table;
        if (operation == null) {
            return OtherEvents.of(envelope, key instanceof Struct columns ? key(columns, null) : null);
        }
        try {
            Style style = source.isBinlog() ? Style.BINLOG : Style.DEBEZIUM;
            TablePlan ofTable = readRows(plan.before(value), plan.after(value), envelope, new Use(table, style, false));
            jsonKeys.readKeyChange(envelope, ofTable, style);
            Data data = key instanceof Struct columns
                    ? rowsOf(columns, new Use(table, style, true)).read(columns)
                    : key instanceof Bytes raw ? new RawData(raw) : null;
            return ofTable.events.change(operation, envelope, data);
        } catch (OpenCdcException e) {
            throw table == null ? e : e.inTable(table.qualified());
        }
    }

    public static OpenCdcException notAnEnvelope(String found) {
        return new OpenCdcException(
                Kind.MALFORMED,
                "expected one of Debezium's envelopes, found " + found + ". Remove ExtractNewRecordState or whatever"
                        + " else unwraps them; the dialect debezium-flat gives flat rows");
    }

    private TablePlan readRows(@Nullable Struct before, @Nullable Struct after, Envelope envelope, Use use) {
        StructRows plan = null;
        if (after != null) {
            plan = rowsOf(after, use);
            envelope.after = plan.read(after);
        }
        if (before != null) {
            plan = plan != null && after != null && after.schema() == before.schema() ? plan : rowsOf(before, use);
            envelope.before = plan.read(before);
        }
        return plan != null ? plan.table : withoutSchema.of(use.source, use.style);
    }

    /** The columns of a key of {@code table}. */
    public StructuredData key(Struct key, @Nullable TableName table) {
        return rowsOf(key, new Use(table, Style.DEBEZIUM, true)).read(key);
    }

    /** The table of the topic that Debezium has made for it, unless the settings name one. */
    public @Nullable TableName tableOf(String topic) {
        return tableNames.of(topic);
    }

    private StructRows rowsOf(Struct row, Use use) {
        return rows.get(row.schema()).get(use, same -> plan(row.schema(), same));
    }

    private StructRows plan(Schema schema, Use use) {
        ConnectSchema row = Incoming.schema(schema, limits);
        Table table = use.source == null ? null : catalog.find(use.source).orElse(null);
        TableShape shape = new TableShape(connector, table, row, use.style == Style.BINLOG);
        return new StructRows(
                schema,
                shape,
                use.asKey || use.source == null ? List.of() : shape.unsent(use.source),
                withoutSchema.under(row).of(use.source, use.style));
    }

    /** A table as far as the schemas of its rows and, if it has one, of its key tell. */
    public Table describe(TableName name, @Nullable Database database, Schema row, @Nullable Schema key) {
        boolean binlog = database == Database.MYSQL || database == Database.MARIADB;
        ConnectSchema fields = Incoming.schema(row, limits);
        TableShape shape = new TableShape(connector, null, fields, binlog);
        Table.Builder table = Table.named(name.namespace(), name.name());
        Optional.ofNullable(database).ifPresent(table::database);
        for (ConnectSchema.Field field : fields.fields()) {
            Column column = SchemaColumns.of(shape.columnName(field.name()), field.schema(), binlog);
            // PostgreSQL's own shapes have a geometry's schema, and only their values tell.
            table.column(
                    !binlog && column.type() == ColumnType.Simple.GEOMETRY
                            ? Column.of(column.name(), ColumnType.Simple.ANY)
                            : column);
        }
        if (key != null) {
            // A transformation may have added fields to the key.
            table.key(key.fields().stream()
                    .filter(field -> row.field(field.name()) != null)
                    .map(field -> shape.columnName(field.name()))
                    .toArray(String[]::new));
        }
        return (binlog || key == null ? table : table.replicaIdentity(ReplicaIdentity.UNKNOWN)).build();
    }

    /** A struct as it is, for a writer of another wire form. */
    public WireStruct toWire(Struct struct) {
        return shapes.get(struct.schema())
                .of(struct.schema().fields().stream()
                        .map(field -> Incoming.plain(field.schema(), struct.get(field)))
                        .toArray());
    }

    private WireStruct.Shape shapeOf(Schema schema) {
        ConnectSchema struct = Incoming.schema(schema, limits);
        return new WireStruct.Shape(struct.name(), struct.fields());
    }
}
