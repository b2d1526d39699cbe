package dev.opencdc4j.schemas.internal.dialects;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.connect.ColumnSchemas;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.Logical;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connect.WireColumn;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.connector.ColumnFilter;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bytes;
import java.math.BigInteger;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The forms of a table's rows in Debezium's encodings, as {@link ColumnSchemas} has them and JsonConverter spells them. */
final class ConnectForms {
    private static final Map<String, Long> UNITS_IN_A_DAY = Map.of(
            Logical.TIME, 86_400_000L,
            Logical.CONNECT_TIME, 86_400_000L,
            Logical.MICRO_TIME, 86_400_000_000L,
            Logical.NANO_TIME, 86_400_000_000_000L);

    private final Table table;
    private final TableName source;
    private final Settings settings;
    private final Connector connector;
    private final Decimals decimals;

    /** How decimals of a fixed scale are written. */
    enum Decimals {
        BASE64,
        NUMBERS,
        EITHER
    }

    ConnectForms(Table table, TableName source, Settings settings, Decimals decimals) {
        this.table = table;
        this.settings = settings;
        this.connector = Connector.forReading(settings.with(Settings.CURRENT_TYPES, "true"));
        this.decimals = decimals;
        this.source = source;
    }

    Map<String, Object> row() {
        // A connector's column filter names the schema too, so without one nobody knows what it leaves out.
        ColumnFilter filter = ColumnFilter.of(settings);
        boolean unknown = source.namespace() == null
                && !(filter.included().isEmpty() && filter.excluded().isEmpty());
        Stream<Column> sent = Forms.requiredInRow(table).stream()
                .filter(column -> !unknown && !connector.mayLeaveOut(table, source, column));
        return Forms.of(
                "description",
                "The row after the change.",
                "type",
                "object",
                "properties",
                columns(false),
                "required",
                Forms.required(sent, this::field));
    }

    Map<String, Object> oldRow() {
        return Forms.of(
                "description", "The row before the change. Columns that the log lacks are missing or invented.",
                "type", List.of("object", "null"),
                "properties", columns(true));
    }

    Map<String, Object> key() {
        List<Column> key = Forms.requiredInKey(table, settings);
        Map<String, Object> columns = columns(true);
        if (!key.isEmpty()) {
            columns.keySet()
                    .retainAll(
                            key.stream().flatMap(Forms::names).map(this::field).toList());
        }
        return Forms.of(
                "description",
                "The key's columns.",
                "properties",
                columns,
                "required",
                Forms.required(key.stream(), this::field));
    }

    private String field(String column) {
        return connector.fieldNames().adjust(column);
    }

    private Map<String, Object> columns(boolean old) {
        return Forms.columns(table, this::field, column -> {
            try {
                return ColumnSchemas.isFixed(column.type())
                        ? column(column, old)
                        : Forms.nullable(column.nullable() || old, Forms.of());
            } catch (OpenCdcException e) {
                if (e.kind() != Kind.SETTINGS || !settings.flag(Forms.LEAVE_UNKNOWN_OPEN, false)) {
                    throw e;
                }
                return Forms.nullable(column.nullable(), Forms.of());
            }
        });
    }

    private Map<String, Object> column(Column column, boolean old) {
        ConnectSchema schema = ColumnSchemas.of(column, connector.modes());
        Map<String, Object> form = of(schema, column.type());
        if (decimals == Decimals.EITHER && column.type() instanceof ColumnType.Decimal) {
            Forms.alsoOfType("number", form).putAll(Forms.bounds(column.type()));
        }
        if (column.type() == Simple.OPAQUE) {
            Forms.alsoOfType("array", form); // An array of an unknown type comes element by element.
        }
        List<Object> exceptions = new ArrayList<>(placeholders(column, schema));
        if (old && (column.type() instanceof ColumnType.Enumeration || column.type() == Simple.UUID)) {
            exceptions.add("");
        }
        if (exceptions.isEmpty() || form.size() == 1) {
            return form;
        }
        return Forms.of(
                "type", Objects.requireNonNull(form.remove("type")), "if", Forms.of("enum", exceptions), "else", form);
    }

    /** What stands for a value that was not sent. Bytes as text may have it as they would any bytes. */
    private List<Object> placeholders(Column column, ConnectSchema schema) {
        TableShape shape = new TableShape(connector, table, null, false);
        WireColumn wire = Objects.requireNonNull(shape.column(column.name()));
        Object placeholder = wire.placeholder();
        if (placeholder instanceof String text
                && column.type() instanceof ColumnType.Binary
                && schema.type() == Type.STRING) {
            return List.of(text, Objects.requireNonNull(wire.encode(Bytes.ofUtf8(text))));
        }
        return placeholder == null ? List.of() : List.of(spelt(placeholder));
    }

    private static Object spelt(Object wire) {
        return wire instanceof byte[] bytes
                ? Bytes.of(bytes).toBase64()
                : wire instanceof List<?> list ? Plain.mapElements(list, ConnectForms::spelt) : wire;
    }

    private Map<String, Object> of(ConnectSchema schema, ColumnType type) {
        return Forms.nullable(
                schema.optional(),
                switch (schema.type()) {
                    case BOOLEAN -> Forms.of("type", "boolean");
                    case INT8 -> integer(schema, 8, type);
                    case INT16 -> integer(schema, 16, type);
                    case INT32 -> integer(schema, 32, type);
                    case INT64 -> integer(schema, 64, type);
                    case FLOAT, DOUBLE -> Forms.floating(type);
                    case STRING -> string(type);
                    case BYTES -> schema.name().equals(Logical.DECIMAL) ? decimal(type) : Forms.base64(type);
                    case ARRAY ->
                        Forms.of(
                                "type",
                                "array",
                                "items",
                                of(
                                        schema.requireElement(),
                                        type instanceof ColumnType.ListOf list ? list.element() : Simple.ANY));
                    case MAP ->
                        Forms.of(
                                "type",
                                "object",
                                "additionalProperties",
                                of(schema.requireElement(), Values.memberType(type, "")));
                    case STRUCT -> struct(schema, type);
                });
    }

    /** BIGINT UNSIGNED wraps around, so it has the range of its wire type. */
    private static Map<String, Object> integer(ConnectSchema schema, int bits, ColumnType type) {
        Long day = UNITS_IN_A_DAY.get(schema.name());
        if (day != null && Values.classOf(type) == LocalTime.class) {
            return Forms.of("type", "integer", "minimum", 0, "maximum", day);
        }
        boolean ownRange =
                Number.class.isAssignableFrom(Values.classOf(type)) && Values.classOf(type) != BigInteger.class;
        return Forms.number("integer", ownRange ? type : new ColumnType.Int(bits, false));
    }

    private Map<String, Object> string(ColumnType type) {
        if (type instanceof ColumnType.Binary binary) {
            return settings.get("binary.handling.mode")
                            .filter("hex"::equalsIgnoreCase)
                            .isPresent()
                    ? Forms.longest(
                            Forms.matching("hexadecimal digits", "[0-9a-fA-F]*"),
                            binary.maxLength(),
                            bytes -> 2 * bytes)
                    : Forms.with(Forms.base64(type), "pattern", "^[A-Za-z0-9+/_-]*={0,2}$");
        }
        return type instanceof ColumnType.Decimal
                ? Forms.decimalText("|NAN|POSITIVE_INFINITY|NEGATIVE_INFINITY")
                : Forms.text(type);
    }

    private Map<String, Object> decimal(ColumnType type) {
        if (decimals == Decimals.NUMBERS) {
            return Forms.number("number", type);
        }
        Map<String, Object> form = Forms.matching("a decimal's unscaled value in base64", "[A-Za-z0-9+/]{2,}={0,2}");
        if (decimals == Decimals.EITHER) {
            Forms.alsoOfType("number", form).putAll(Forms.bounds(type));
        }
        return form;
    }

    private Map<String, Object> struct(ConnectSchema schema, ColumnType type) {
        Map<String, Object> fields = Forms.of();
        schema.fields()
                .forEach(field -> fields.put(field.name(), of(field.schema(), Values.memberType(type, field.name()))));
        List<String> required = schema.fields().stream()
                .filter(field -> !field.schema().optional())
                .map(ConnectSchema.Field::name)
                .toList();
        return Forms.of("type", "object", "properties", fields, "required", required);
    }
}
