package dev.opencdc4j.kafka.internal.structs;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type;
import dev.opencdc4j.dialects.internal.connect.Logical;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.value.Bytes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Connect's schemas and values as a {@link ConnectSchema} and its wire values. */
final class Incoming {
    static final long MILLIS_A_DAY = 86_400_000;

    private Incoming() {}

    static ConnectSchema schema(Schema schema, Limits limits) {
        return schema(schema, limits, 0);
    }

    private static ConnectSchema schema(Schema schema, Limits limits, int depth) {
        limits.checkDepth(depth);
        Type type = switch (schema.type()) {
            case FLOAT32 -> Type.FLOAT;
            case FLOAT64 -> Type.DOUBLE;
            default -> Type.valueOf(schema.type().name());
        };
        List<Field> fields = type == Type.STRUCT ? schema.fields() : List.of();
        limits.checkColumns(fields.size());
        return new ConnectSchema(
                type,
                Objects.requireNonNullElse(schema.name(), ""),
                schema.isOptional(),
                Objects.requireNonNullElse(schema.parameters(), Map.of()),
                plain(schema, schema.defaultValue()),
                fields.stream()
                        .map(field -> schema(field.schema(), limits, depth + 1).as(field.name()))
                        .toList(),
                type == Type.ARRAY || type == Type.MAP ? schema(schema.valueSchema(), limits, depth + 1) : null);
    }

    /** A field's value. {@code Struct.get} would give the column's default for a NULL. */
    static @Nullable Object valueOf(Struct struct, Field field) {
        Schema schema = field.schema();
        return schema.defaultValue() != null && schema.isOptional()
                ? struct.getWithoutDefault(field.name())
                : struct.get(field);
    }

    /** The wire value, which shares no array with the connector. */
    static Object wire(Schema schema, Object value) {
        if (value instanceof String || value instanceof Long || value instanceof Boolean) {
            return value;
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof Number) {
            return value;
        } else if (value instanceof byte[] bytes) {
            return bytes.clone();
        } else if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return bytes;
        } else if (value instanceof Date date) {
            return Logical.CONNECT_DATE.equals(schema.name())
                    ? Math.floorDiv(millis(date), MILLIS_A_DAY)
                    : millis(date);
        }
        return members(schema, value, Incoming::wire);
    }

    @SuppressWarnings("JavaUtilDate") // Connect's own logical types are Dates.
    private static long millis(Date date) {
        return date.getTime();
    }

    /** The value as plain JSON, for all that is not a row. It is written as JsonConverter would write it. */
    static @Nullable Object plain(Schema schema, @Nullable Object value) {
        return value == null ? null : plainValue(schema, value);
    }

    private static Object plainValue(Schema schema, Object value) {
        if (value instanceof String || value instanceof Long) {
            return value;
        } else if (value instanceof BigDecimal decimal) {
            return Bytes.adopt(decimal.unscaledValue().toByteArray());
        } else if (value instanceof Struct || value instanceof List || value instanceof Map) {
            return members(schema, value, Incoming::plainValue);
        }
        Object wire = wire(schema, value);
        return wire instanceof byte[] bytes ? Bytes.adopt(bytes) : wire;
    }

    private static Object members(Schema schema, Object value, BiFunction<Schema, Object, Object> convert) {
        if (value instanceof List<?> list) {
            return Plain.mapElements(list, element -> convert.apply(schema.valueSchema(), element));
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (value instanceof Struct struct) {
            for (Field field : struct.schema().fields()) {
                Object member = valueOf(struct, field);
                members.put(field.name(), member == null ? null : convert.apply(field.schema(), member));
            }
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((name, member) -> members.put(
                    String.valueOf(name), member == null ? null : convert.apply(schema.valueSchema(), member)));
        } else {
            throw OpenCdcException.expected(
                    "a value of one of Connect's types", value.getClass().getName());
        }
        return members;
    }
}
