package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The column that a field of a Connect schema stands for: the way back from {@link ColumnSchemas}. */
public final class SchemaColumns {
    /** What {@code column.propagate.source.type} adds to a field's parameters. */
    public static final String SOURCE_TYPE = "__debezium.source.column.type";

    private static final Pattern UNESCAPED_COMMA = Pattern.compile("(?<!\\\\),");

    /** The SQL types that {@link ColumnSchemas} tells from others of their logical type. */
    private static final Map<String, String> SQL_TYPES = Map.of(
            Logical.LTREE, "ltree",
            Logical.TSVECTOR, "tsvector",
            Logical.CIRCLE, "circle",
            Logical.LINE, "line",
            Logical.POINT, "point",
            Logical.GEOGRAPHY, "geography",
            Logical.DOUBLE_VECTOR, "vector",
            Logical.FLOAT_VECTOR, "halfvec");

    private final boolean binlog;

    private SchemaColumns(boolean binlog) {
        this.binlog = binlog;
    }

    /** The column, without its default. {@code binlog}: it is MySQL's or MariaDB's. */
    public static Column of(String name, ConnectSchema schema, boolean binlog) {
        ColumnType type = new SchemaColumns(binlog).type(schema);
        Column column =
                Column.of(name, type, isShape(schema) ? sourceType(schema) : SQL_TYPES.getOrDefault(schema.name(), ""));
        return schema.optional() ? column : column.notNull();
    }

    /** Whether the schema names the column's type in the database. */
    public static boolean namesSourceType(ConnectSchema schema) {
        return schema.parameters().containsKey(SOURCE_TYPE);
    }

    private ColumnType type(ConnectSchema schema) {
        return switch (schema.name()) {
            case Logical.DATE, Logical.CONNECT_DATE, Logical.ISO_DATE, Logical.STRUCTURED_DATE -> Simple.DATE;
            case Logical.TIME, Logical.CONNECT_TIME -> time(3);
            case Logical.MICRO_TIME, Logical.ISO_TIME, Logical.STRUCTURED_TIME -> time(6);
            case Logical.NANO_TIME -> time(9);
            case Logical.TIMESTAMP, Logical.CONNECT_TIMESTAMP -> new Temporal(Temporal.Kind.TIMESTAMP, 3);
            case Logical.MICRO_TIMESTAMP, Logical.ISO_TIMESTAMP, Logical.STRUCTURED_TIMESTAMP ->
                new Temporal(Temporal.Kind.TIMESTAMP, 6);
            case Logical.NANO_TIMESTAMP -> new Temporal(Temporal.Kind.TIMESTAMP, 9);
            case Logical.ZONED_TIME, Logical.STRUCTURED_ZONED_TIME -> new Temporal(Temporal.Kind.TIME_TZ, 6);
            case Logical.ZONED_TIMESTAMP, Logical.STRUCTURED_ZONED_TIMESTAMP ->
                new Temporal(Temporal.Kind.TIMESTAMP_TZ, 6);
            case Logical.MICRO_DURATION, Logical.INTERVAL -> Simple.INTERVAL;
            case Logical.STRUCTURED_DURATION -> binlog ? time(6) : Simple.INTERVAL;
            case Logical.YEAR -> Simple.YEAR;
            case Logical.DECIMAL -> decimal(schema);
            case Logical.VARIABLE_SCALE_DECIMAL -> new ColumnType.Decimal(null, null);
            case Logical.BITS -> bits(schema);
            case Logical.UUID -> Simple.UUID;
            case Logical.JSON ->
                sourceType(schema).equals("hstore") ? new ColumnType.MapOf(ColumnType.TEXT) : Simple.JSON;
            case Logical.XML -> Simple.XML;
            case Logical.ENUM ->
                labels(schema).isEmpty() ? ColumnType.TEXT : new ColumnType.Enumeration(null, labels(schema));
            case Logical.ENUM_SET ->
                labels(schema).isEmpty() ? ColumnType.TEXT : new ColumnType.LabelSet(labels(schema));
            case Logical.POINT -> binlog ? Simple.GEOMETRY : Simple.POINT;
            case Logical.GEOMETRY, Logical.GEOGRAPHY -> !binlog && isShape(schema) ? ColumnType.TEXT : Simple.GEOMETRY;
            case Logical.CIRCLE, Logical.LINE -> ColumnType.TEXT;
            default -> unnamed(schema);
        };
    }

    private ColumnType unnamed(ConnectSchema schema) {
        String source = sourceType(schema);
        boolean decimal = source.matches("(numeric|decimal|money)( .*)?");
        return switch (schema.type()) {
            case BOOLEAN -> Simple.BOOLEAN;
            case INT8 -> ColumnType.INT8;
            case INT16 -> ColumnType.INT16;
            case INT32 -> ColumnType.INT32;
            case INT64 -> new ColumnType.Int(64, binlog && source.matches("bigint unsigned.*|serial"));
            case FLOAT -> Simple.FLOAT;
            case DOUBLE -> decimal ? new ColumnType.Decimal(null, null) : Simple.DOUBLE;
            case STRING ->
                decimal
                        ? new ColumnType.Decimal(null, null)
                        : source.matches("bytea|.*blob|(var)?binary") ? ColumnType.BINARY : ColumnType.TEXT;
            case BYTES -> ColumnType.BINARY;
            case ARRAY -> new ColumnType.ListOf(type(schema.requireElement()));
            case MAP -> new ColumnType.MapOf(type(schema.requireElement()));
            case STRUCT ->
                new ColumnType.Struct(schema.fields().stream()
                        .map(field -> of(field.name(), field.schema(), binlog))
                        .toList());
        };
    }

    private static boolean isShape(ConnectSchema schema) {
        return sourceType(schema).matches("box|lseg|path|polygon");
    }

    private static String sourceType(ConnectSchema schema) {
        return schema.parameters().getOrDefault(SOURCE_TYPE, "").toLowerCase(Locale.ROOT);
    }

    private Temporal time(int precision) {
        return new Temporal(binlog ? Temporal.Kind.DURATION : Temporal.Kind.TIME, precision);
    }

    private static ColumnType decimal(ConnectSchema schema) {
        String precision = "connect.decimal.precision";
        int scale = parameter(schema, "scale", -ColumnSchemas.SCALE_MASK, ColumnSchemas.SCALE_MASK);
        return new ColumnType.Decimal(
                schema.parameters().containsKey(precision) ? parameter(schema, precision, 0, Integer.MAX_VALUE) : null,
                scale > 1000 ? scale - ColumnSchemas.SCALE_MASK - 1 : scale);
    }

    private static ColumnType bits(ConnectSchema schema) {
        int length = parameter(schema, "length", 0, Integer.MAX_VALUE);
        return length == Integer.MAX_VALUE
                ? new ColumnType.BitString(null, true)
                : new ColumnType.BitString(length, sourceType(schema).equals("varbit"));
    }

    private static int parameter(ConnectSchema schema, String name, int least, int most) {
        int value = schema.intParameter(name);
        if (value < least || value > most) {
            throw OpenCdcException.expected("a " + name + " from " + least + " to " + most, value);
        }
        return value;
    }

    /** None if they are not listed. PostgreSQL's connector does not escape a comma, so a space after one leaves doubt. */
    private List<String> labels(ConnectSchema schema) {
        String allowed = schema.parameters().getOrDefault("allowed", "");
        return allowed.isEmpty() || (!binlog && allowed.contains(", "))
                ? List.of()
                : Stream.of(binlog ? UNESCAPED_COMMA.split(allowed, -1) : allowed.split(",", -1))
                        .map(label -> binlog ? label.replace("\\,", ",") : label)
                        .toList();
    }
}
