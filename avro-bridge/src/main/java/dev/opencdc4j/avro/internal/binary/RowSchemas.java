package dev.opencdc4j.avro.internal.binary;

import dev.opencdc4j.internal.types.TypeTags;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Columns as Avro, with its standard logical types. {@link LogicalCodecs} reads and writes what this describes. */
public final class RowSchemas {
    /** The most digits of a decimal in the warehouses that read Avro. */
    private static final int USUAL_PRECISION = 38;

    private final SchemaDraft draft;

    public RowSchemas(SchemaDraft draft) {
        this.draft = draft;
    }

    /** The columns that these rows have: as the table has them, or else as their values are. */
    public static List<Column> columnsOf(List<StructuredData> rows, @Nullable Table table) {
        Map<String, @Nullable Object> samples = new TreeMap<>();
        rows.forEach(row -> row.asMap().forEach(samples::putIfAbsent));
        List<Column> columns = new ArrayList<>();
        samples.forEach((name, value) -> columns.add(Column.of(
                name,
                table == null
                        ? typeOf(value)
                        : table.explain(name).map(Column::type).orElseGet(() -> typeOf(value)))));
        return columns;
    }

    private static ColumnType typeOf(@Nullable Object value) {
        if (value == null || value instanceof String) {
            return ColumnType.TEXT;
        } else if (value instanceof BigDecimal decimal) {
            return new ColumnType.Decimal(Math.max(USUAL_PRECISION, decimal.precision()), decimal.scale());
        } else if (value instanceof List<?> list) {
            return new ColumnType.ListOf(
                    typeOf(list.stream().filter(Objects::nonNull).findFirst().orElse(null)));
        }
        ColumnType type = value instanceof Long
                ? ColumnType.INT64
                : value instanceof Boolean ? Simple.BOOLEAN : TypeTags.typeOf(value);
        return type instanceof ColumnType.Temporal temporal ? new ColumnType.Temporal(temporal.kind(), 6) : type;
    }

    /** Every field may be null, since a source may leave any column unsent. */
    public Object record(String fullName, List<Column> columns) {
        return draft.record(
                List.of(fullName, columns),
                fullName,
                Map.of(),
                () -> columns.stream().map(column -> field(fullName, column)).toList());
    }

    private SchemaDraft.Field field(String recordName, Column column) {
        SchemaDraft.Field field =
                SchemaDraft.Field.optional(column.name(), type(recordName + "_" + column.name(), column.type()));
        Map<String, @Nullable Object> more = new LinkedHashMap<>(field.more());
        if (!column.comment().isEmpty()) {
            more.put("doc", column.comment());
        }
        return new SchemaDraft.Field(field.name(), field.type(), more);
    }

    private Object type(String name, ColumnType type) {
        if (type instanceof ColumnType.ListOf list) {
            return SchemaDraft.object("type", "array", "items", List.of("null", type(name, list.element())));
        } else if (type instanceof ColumnType.MapOf map) {
            return SchemaDraft.object("type", "map", "values", List.of("null", type(name, map.value())));
        } else if (type instanceof ColumnType.Struct struct) {
            return record(name, struct.fields());
        } else if (type instanceof ColumnType.Decimal decimal) {
            return decimal(decimal);
        } else if (type instanceof ColumnType.Temporal temporal) {
            return temporal(temporal);
        }
        return switch (Values.classOf(type).getSimpleName()) {
            case "Boolean" -> "boolean";
            case "Byte" -> tagged("int", "int8");
            case "Short" -> tagged("int", "int16");
            case "Integer" -> "int";
            case "Long" -> "long";
            case "BigInteger" ->
                SchemaDraft.object(
                        "type",
                        "bytes",
                        "logicalType",
                        "decimal",
                        "precision",
                        20,
                        "scale",
                        0,
                        LogicalCodecs.TAG,
                        "uint64");
            case "Float" -> "float";
            case "Double" -> "double";
            case "Bytes" -> "bytes";
            case "UUID" -> SchemaDraft.object("type", "string", "logicalType", "uuid");
            case "LocalDate" -> SchemaDraft.object("type", "int", "logicalType", "date");
            case "Bits" -> tagged("string", "varbit");
            case "Interval" -> tagged("string", "interval");
            case "Point" -> tagged("string", "point");
            case "Geometry" -> tagged("string", "geometry");
            case "Object" -> tagged("string", LogicalCodecs.JSON);
            default -> "string";
        };
    }

    /** Avro's decimal has one scale, from zero to its precision. */
    private static Object decimal(ColumnType.Decimal type) {
        Integer scale = type.scale();
        if (scale == null) {
            return tagged("string", "decimal");
        }
        int digits = Objects.requireNonNullElse(type.precision(), USUAL_PRECISION);
        int precision = scale < 0 ? digits - scale : Math.max(digits, scale);
        return SchemaDraft.object(
                "type", "bytes", "logicalType", "decimal", "precision", precision, "scale", Math.max(0, scale));
    }

    private static Object temporal(ColumnType.Temporal type) {
        String unit = type.precision() <= 3 ? "millis" : type.precision() <= 6 ? "micros" : "nanos";
        return switch (type.kind()) {
            case TIMESTAMP -> SchemaDraft.object("type", "long", "logicalType", "local-timestamp-" + unit);
            case TIMESTAMP_TZ -> SchemaDraft.object("type", "long", "logicalType", "timestamp-" + unit);
            case TIME -> SchemaDraft.object("type", "long", "logicalType", "time-micros", LogicalCodecs.TAG, "time");
            case TIME_TZ ->
                SchemaDraft.object("type", "long", "logicalType", "time-micros", LogicalCodecs.TAG, "time_tz");
            case DURATION -> tagged("long", "duration");
        };
    }

    private static Object tagged(String type, String tag) {
        return SchemaDraft.object("type", type, LogicalCodecs.TAG, tag);
    }
}
