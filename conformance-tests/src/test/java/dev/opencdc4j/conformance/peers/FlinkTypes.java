package dev.opencdc4j.conformance.peers;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** The table that a user of Flink would declare, from the table's description or else from a look at the schema block. */
final class FlinkTypes {
    private static final int MOST_DIGITS = 38;

    private FlinkTypes() {}

    /** The message's schema block, or null. Whatever is wrong after it is for Flink to find. */
    static Map<String, Object> blockOf(Message message) {
        byte[] value = Objects.requireNonNullElse(message.value(), new byte[0]);
        try (JsonParser parser = Json.DEFAULT.parser(value, 0, value.length)) {
            parser.nextToken();
            for (; parser.nextValue() != null; parser.skipChildren()) {
                if ("schema".equals(parser.currentName())) {
                    return Json.plain(parser) instanceof Map<?, ?> block ? Plain.object(block) : Map.of();
                }
            }
            return null;
        } catch (JacksonException e) {
            return null;
        }
    }

    static DataType of(Table table) {
        return DataTypes.ROW(table.columns().stream()
                .map(column -> DataTypes.FIELD(column.name(), of(column.type())))
                .toList());
    }

    private static DataType of(ColumnType type) {
        if (type instanceof ColumnType.ListOf list) {
            return DataTypes.ARRAY(of(list.element()));
        } else if (type.equals(new ColumnType.BitString(1, false))) {
            return DataTypes.BOOLEAN();
        } else if (type instanceof ColumnType.Decimal decimal) {
            return decimal(decimal.precision(), decimal.scale());
        }
        return named(Values.classOf(type).getSimpleName());
    }

    static DataType ofBlock(Map<String, Object> block) {
        List<DataTypes.Field> columns = fields(block)
                .filter(field -> "after".equals(field.get("field")))
                .flatMap(FlinkTypes::fields)
                .map(field -> DataTypes.FIELD((String) field.get("field"), ofField(field)))
                .toList();
        return DataTypes.ROW(columns.isEmpty() ? List.of(DataTypes.FIELD("id", DataTypes.INT())) : columns);
    }

    private static Stream<Map<String, Object>> fields(Map<String, Object> struct) {
        return struct == null
                ? Stream.of()
                : Plain.optional(struct, "fields", Plain::array, List.of()).stream()
                        .map(Plain::object);
    }

    private static DataType ofField(Map<String, Object> field) {
        String name = Plain.optional(field, "name", Plain::string, "");
        if (name.endsWith("Decimal")) {
            Map<String, Object> parameters = Plain.optional(field, "parameters", Plain::object, Map.of());
            Plain.Reader<Integer> number = text -> Integer.valueOf((String) text);
            return decimal(
                    Plain.optional(parameters, "connect.decimal.precision", number),
                    Plain.optional(parameters, "scale", number));
        } else if (name.endsWith("ZonedTimestamp")) {
            return named("Instant");
        } else if (name.matches(".*(?<!Zoned)(Date|Time|Timestamp)")) {
            return named(name.endsWith("Date") ? "LocalDate" : name.endsWith("Time") ? "LocalTime" : "LocalDateTime");
        }
        return field.get("type").equals("array")
                ? DataTypes.ARRAY(ofField(Plain.object(field.get("items"))))
                : named((String) field.get("type"));
    }

    /** By the name of a Java class or of a Connect type. What Flink has no type for is text. */
    private static DataType named(String name) {
        return switch (name) {
            case "Boolean", "boolean" -> DataTypes.BOOLEAN();
            case "Byte", "int8" -> DataTypes.TINYINT();
            case "Short", "int16" -> DataTypes.SMALLINT();
            case "Integer", "int32" -> DataTypes.INT();
            case "Long", "int64" -> DataTypes.BIGINT();
            case "BigInteger" -> DataTypes.DECIMAL(20, 0);
            case "Float", "float" -> DataTypes.FLOAT();
            case "Double", "double" -> DataTypes.DOUBLE();
            case "Bytes", "Bits", "bytes" -> DataTypes.BYTES();
            case "LocalDate" -> DataTypes.DATE();
            case "LocalTime", "Duration" -> DataTypes.TIME(3);
            case "LocalDateTime" -> DataTypes.TIMESTAMP(6);
            case "Instant" -> DataTypes.TIMESTAMP_LTZ(6);
            case "Map", "map" -> DataTypes.MAP(DataTypes.STRING(), DataTypes.STRING());
            default -> DataTypes.STRING();
        };
    }

    /** The nearest that Flink has, whose decimals end at 38 digits. */
    private static DataType decimal(Integer precision, Integer scale) {
        int fraction = scale == null ? 18 : Math.max(0, Math.min(scale, MOST_DIGITS));
        return DataTypes.DECIMAL(
                precision == null || scale == null || scale < 0
                        ? MOST_DIGITS
                        : Math.min(MOST_DIGITS, Math.max(precision, fraction)),
                fraction);
    }
}
