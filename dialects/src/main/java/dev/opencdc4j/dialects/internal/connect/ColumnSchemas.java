package dev.opencdc4j.dialects.internal.connect;

import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.ARRAY;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.BOOLEAN;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.BYTES;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.DOUBLE;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.FLOAT;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT16;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT32;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT64;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT8;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.MAP;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.STRING;

import dev.opencdc4j.dialects.internal.connect.Modes.Mode;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Values;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The Connect schema that Debezium gives a column under given modes. It stands in where an event has no schema. */
public final class ColumnSchemas {
    /** PostgreSQL keeps a scale in 11 bits, and Debezium reads those of a negative one as positive. */
    static final int SCALE_MASK = 0x7FF;

    private final Modes modes;
    private final String sqlName;

    private ColumnSchemas(Modes modes, String sqlName) {
        this.modes = modes;
        this.sqlName = sqlName;
    }

    /** The schema of a column whose type {@linkplain #isFixed is fixed}. */
    public static ConnectSchema of(Column column, Modes modes) {
        // MySQL's FLOAT(7,2) is sent as a double.
        boolean scaled = column.type() == Simple.FLOAT && column.sqlType().contains(",");
        return new ColumnSchemas(modes, sqlName(column))
                .of(scaled ? Simple.DOUBLE : column.type())
                .withOptional(column.nullable());
    }

    /** Whether a type has one schema for all its values. */
    public static boolean isFixed(ColumnType type) {
        if (type instanceof ColumnType.Struct struct) {
            return struct.fields().stream().allMatch(field -> isFixed(field.type()));
        }
        return type instanceof ColumnType.ListOf list
                ? isFixed(list.element())
                : type instanceof ColumnType.MapOf map ? isFixed(map.value()) : type != Simple.ANY;
    }

    /** The SQL type without its schema and parameters, which tells apart what has one logical type. */
    static String sqlName(Column column) {
        return column.baseSqlType().toLowerCase(Locale.ROOT).replaceAll("[(\\[].*|^[^(]*\\.", "");
    }

    private ConnectSchema of(ColumnType type) {
        if (type instanceof Simple simple) {
            return simple(simple);
        } else if (type instanceof ColumnType.Int integer) {
            return integer(integer);
        } else if (type instanceof ColumnType.Decimal decimal) {
            return decimal(decimal);
        } else if (type instanceof Temporal temporal) {
            return temporal(temporal);
        } else if (type instanceof ColumnType.Binary) {
            return binary();
        } else if (type instanceof ColumnType.BitString bits) {
            int length = bits.length() == null ? Integer.MAX_VALUE : bits.length();
            return length == 1 ? BOOLEAN.schema() : BYTES.named(Logical.BITS).withParameter("length", length);
        } else if (type instanceof ColumnType.Enumeration enumeration) {
            return labels(Logical.ENUM, enumeration.labels(), enumeration.name() == null);
        } else if (type instanceof ColumnType.LabelSet set) {
            return labels(Logical.ENUM_SET, set.labels(), true);
        } else if (type instanceof ColumnType.ListOf list) {
            return switch (sqlName) {
                case "vector" ->
                    ConnectSchema.container(
                            ARRAY, Logical.DOUBLE_VECTOR, DOUBLE.schema().required());
                case "halfvec" ->
                    ConnectSchema.container(
                            ARRAY, Logical.FLOAT_VECTOR, FLOAT.schema().required());
                default -> ConnectSchema.container(ARRAY, "", of(list.element()));
            };
        } else if (type instanceof ColumnType.MapOf map) {
            boolean asJson = map.value() instanceof ColumnType.Text && modes.is(Mode.HSTORE, "json");
            return asJson ? STRING.named(Logical.JSON) : ConnectSchema.container(MAP, "", of(map.value()));
        } else if (type instanceof ColumnType.Struct struct) {
            return ConnectSchema.struct(
                    "",
                    struct.fields().stream()
                            .map(field -> of(field, modes).as(field.name()))
                            .toList());
        }
        return text();
    }

    private ConnectSchema simple(Simple type) {
        return switch (type) {
            case BOOLEAN -> BOOLEAN.schema();
            case TINY_BOOLEAN -> INT8.schema();
            case FLOAT -> FLOAT.schema();
            case DOUBLE -> DOUBLE.schema();
            case UUID -> STRING.named(Logical.UUID);
            case JSON -> STRING.named(Logical.JSON);
            case XML -> STRING.named(Logical.XML);
            case YEAR -> INT32.named(Logical.YEAR);
            case DATE ->
                switch (modes.of(Mode.TIME)) {
                    case "connect" -> INT32.named(Logical.CONNECT_DATE);
                    case "isostring" -> STRING.named(Logical.ISO_DATE);
                    case "structured" -> StructuredTimes.DATE;
                    default -> INT32.named(Logical.DATE);
                };
            case INTERVAL ->
                isStructured()
                        ? StructuredTimes.DURATION
                        : modes.is(Mode.INTERVAL, "string")
                                ? STRING.named(Logical.INTERVAL)
                                : INT64.named(Logical.MICRO_DURATION);
            case POINT -> SpatialEncodings.POINT;
            case GEOMETRY ->
                sqlName.equals("point")
                        ? SpatialEncodings.POINT
                        : SpatialEncodings.geometrySchema(
                                sqlName.equals("geography") ? Logical.GEOGRAPHY : Logical.GEOMETRY);
            case OPAQUE -> binary();
            case ANY -> throw new IllegalArgumentException("the schema of ANY follows from its value");
        };
    }

    private ConnectSchema text() {
        return switch (sqlName) {
            case "ltree" -> STRING.named(Logical.LTREE);
            case "tsvector" -> STRING.named(Logical.TSVECTOR);
            case "box", "lseg", "path", "polygon" -> SpatialEncodings.geometrySchema(Logical.GEOMETRY);
            case "circle" -> SpatialEncodings.CIRCLE;
            case "line" -> SpatialEncodings.LINE;
            default -> STRING.schema();
        };
    }

    private ConnectSchema integer(ColumnType.Int type) {
        Class<?> values = Values.classOf(type);
        if (type.bits() == 64 && type.unsigned() && modes.is(Mode.UNSIGNED, "precise")) {
            return fixedScale(0).withParameter("connect.decimal.precision", 20);
        }
        return (values == Byte.class ? INT8 : values == Short.class ? INT16 : values == Integer.class ? INT32 : INT64)
                .schema();
    }

    private ConnectSchema decimal(ColumnType.Decimal type) {
        if (!modes.is(Mode.DECIMAL, "precise")) {
            return (modes.is(Mode.DECIMAL, "double") ? DOUBLE : STRING).schema();
        } else if (type.scale() == null) {
            return ConnectSchema.struct(
                    Logical.VARIABLE_SCALE_DECIMAL, INT32.required("scale"), BYTES.required("value"));
        } else if (type.precision() == null) {
            // In SQL only money, or a domain of it, has a scale and no precision.
            return fixedScale(sqlName.matches("|numeric|decimal") ? type.scale() : modes.moneyScale);
        }
        return fixedScale(type.scale() < 0 ? type.scale() & SCALE_MASK : type.scale())
                .withParameter("connect.decimal.precision", type.precision());
    }

    private static ConnectSchema fixedScale(int scale) {
        return BYTES.named(Logical.DECIMAL).withParameter("scale", scale);
    }

    private ConnectSchema binary() {
        return (modes.is(Mode.BINARY, "bytes") ? BYTES : STRING).schema();
    }

    /** MySQL escapes a comma in a label, and PostgreSQL does not. */
    private static ConnectSchema labels(String name, List<String> labels, boolean escaped) {
        String allowed = labels.stream()
                .map(label -> escaped ? label.replace(",", "\\,") : label)
                .collect(Collectors.joining(","));
        return STRING.named(name).withParameter("allowed", allowed);
    }

    private ConnectSchema temporal(Temporal type) {
        return switch (type.kind()) {
            case TIME_TZ -> isStructured() ? StructuredTimes.ZONED_TIME : STRING.named(Logical.ZONED_TIME);
            case TIMESTAMP_TZ ->
                isStructured() ? StructuredTimes.ZONED_TIMESTAMP : STRING.named(Logical.ZONED_TIMESTAMP);
            case TIMESTAMP ->
                switch (unit(type.precision())) {
                    case "connect" -> INT64.named(Logical.CONNECT_TIMESTAMP);
                    case "isostring" -> STRING.named(Logical.ISO_TIMESTAMP);
                    case "structured" -> StructuredTimes.TIMESTAMP;
                    case "nanoseconds" -> INT64.named(Logical.NANO_TIMESTAMP);
                    case "microseconds" -> INT64.named(Logical.MICRO_TIMESTAMP);
                    default -> INT64.named(Logical.TIMESTAMP);
                };
            case TIME, DURATION -> time(type);
        };
    }

    /** MySQL's connector, whose default is adaptive_time_microseconds, never sends a TIME in milliseconds. */
    private ConnectSchema time(Temporal type) {
        boolean duration = type.kind() == Temporal.Kind.DURATION;
        boolean micros = modes.is(Mode.TIME, "adaptive_time_microseconds") || (duration && type.precision() <= 6);
        return switch (unit(micros ? 6 : type.precision())) {
            case "connect" -> INT32.named(Logical.CONNECT_TIME);
            case "isostring" -> STRING.named(Logical.ISO_TIME);
            case "structured" -> duration ? StructuredTimes.DURATION : StructuredTimes.TIME;
            case "nanoseconds" -> INT64.named(Logical.NANO_TIME);
            case "microseconds" -> INT64.named(Logical.MICRO_TIME);
            default -> INT32.named(Logical.TIME);
        };
    }

    /** The time mode, with the adaptive ones resolved for this many digits after the second. */
    private String unit(int precision) {
        String mode = modes.of(Mode.TIME);
        return !mode.startsWith("adaptive")
                ? mode
                : precision <= 3 ? "milliseconds" : precision <= 6 ? "microseconds" : "nanoseconds";
    }

    /** A struct where text is expected is an error, never a wrong value, so this mode needs no stating. */
    private boolean isStructured() {
        return modes.isKnownAs(Mode.TIME, "structured");
    }
}
