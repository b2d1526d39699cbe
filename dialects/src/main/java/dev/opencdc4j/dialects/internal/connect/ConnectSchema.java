package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.error.OpenCdcException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Kafka Connect's description of a value, without the library.
 *
 * <p>A <em>wire value</em> of such a schema is a {@code Boolean}, a {@code Long} for any integer type, a {@code Float},
 * {@code Double}, {@code String} or {@code byte[]}, a {@code List}, or a {@code Map} for a map or a struct. A
 * decimal's may also be the {@code BigDecimal} itself.
 *
 * @param type the type on the wire
 * @param name what it means, or empty
 * @param optional whether it may be null
 * @param parameters details of the meaning, such as a scale
 * @param defaultValue the default as plain JSON, or null
 * @param fields a struct's fields
 * @param element the schema of an array's elements or a map's values
 */
public record ConnectSchema(
        Type type,
        String name,
        boolean optional,
        Map<String, String> parameters,
        @Nullable Object defaultValue,
        List<Field> fields,
        @Nullable ConnectSchema element) {

    /** Connect's types. */
    public enum Type {
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        FLOAT,
        DOUBLE,
        STRING,
        BYTES,
        ARRAY,
        MAP,
        STRUCT;

        public boolean isInteger() {
            return this == INT8 || this == INT16 || this == INT32 || this == INT64;
        }

        /** An optional value of this type that means nothing more. */
        public ConnectSchema schema() {
            return named("");
        }

        /** An optional value of this type with a meaning. */
        public ConnectSchema named(String name) {
            return new ConnectSchema(this, name, true, Map.of(), null, List.of(), null);
        }

        public Field optional(String field) {
            return new Field(field, schema());
        }

        public Field required(String field) {
            return new Field(field, schema().required());
        }
    }

    /**
     * A field of a struct.
     *
     * @param name its name
     * @param schema its value
     */
    public record Field(String name, ConnectSchema schema) {}

    public static ConnectSchema struct(String name, Field... fields) {
        return struct(name, List.of(fields));
    }

    public static ConnectSchema struct(String name, List<Field> fields) {
        return new ConnectSchema(Type.STRUCT, name, true, Map.of(), null, fields, null);
    }

    /** An array, or a map with string keys, of {@code element}. */
    public static ConnectSchema container(Type type, String name, ConnectSchema element) {
        return new ConnectSchema(type, name, true, Map.of(), null, List.of(), element);
    }

    public ConnectSchema required() {
        return withOptional(false);
    }

    public ConnectSchema withOptional(boolean mayBeNull) {
        return new ConnectSchema(type, name, mayBeNull, parameters, defaultValue, fields, element);
    }

    public ConnectSchema withParameter(String key, Object value) {
        Map<String, String> more = new LinkedHashMap<>(parameters);
        more.put(key, value.toString());
        return new ConnectSchema(
                type, name, optional, Collections.unmodifiableMap(more), defaultValue, fields, element);
    }

    /** The version that Debezium gives a schema of this name, or 0 for none. */
    public int version() {
        return name.endsWith(".Envelope")
                ? 2
                : name.isEmpty() || name.endsWith(".Value") || name.endsWith(".Key") ? 0 : 1;
    }

    public Field as(String field) {
        return new Field(field, this);
    }

    /** The schema of a struct's field, or null. */
    public @Nullable ConnectSchema field(String field) {
        for (Field each : fields) {
            if (each.name.equals(field)) {
                return each.schema;
            }
        }
        return null;
    }

    public ConnectSchema requireElement() {
        if (element == null) {
            throw OpenCdcException.expected("a schema for the elements of an array or map", null);
        }
        return element;
    }

    int intParameter(String key) {
        String text = parameters.get(key);
        try {
            return Integer.parseInt(String.valueOf(text));
        } catch (NumberFormatException e) {
            throw OpenCdcException.expected("the parameter " + key + " of " + name + " in the schema", text);
        }
    }
}
