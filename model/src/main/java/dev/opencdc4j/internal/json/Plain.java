package dev.opencdc4j.internal.json;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the plain values of {@link Json} apart. A value of another kind than asked for is a failure. */
public final class Plain {
    private Plain() {}

    public static String string(@Nullable Object plain) {
        return as(String.class, "a string", plain);
    }

    public static long integer(@Nullable Object plain) {
        return as(Long.class, "an integer of up to 64 bits", plain);
    }

    public static int int32(@Nullable Object plain) {
        long value = integer(plain);
        if (value != (int) value) {
            throw unexpected("a 32-bit integer", plain);
        }
        return (int) value;
    }

    public static boolean bool(@Nullable Object plain) {
        return as(Boolean.class, "true or false", plain);
    }

    @SuppressWarnings("unchecked")
    public static Map<String, @Nullable Object> object(@Nullable Object plain) {
        return as(Map.class, "an object", plain);
    }

    @SuppressWarnings("unchecked")
    public static List<@Nullable Object> array(@Nullable Object plain) {
        return as(List.class, "an array", plain);
    }

    public static List<String> strings(@Nullable Object plain) {
        return array(plain).stream().map(Plain::string).toList();
    }

    /** The bytes that an array of numbers spells. */
    public static byte[] octets(List<?> numbers) {
        byte[] bytes = new byte[numbers.size()];
        for (int i = 0; i < bytes.length; i++) {
            long number = integer(numbers.get(i));
            if (number < 0 || number > 255) {
                throw unexpected("a byte from 0 to 255", number);
            }
            bytes[i] = (byte) number;
        }
        return bytes;
    }

    /** A member that must be there, read by {@code reader}. A failure names the member. */
    public static <T> T member(Map<String, @Nullable Object> object, String name, Reader<T> reader) {
        try {
            return reader.read(object.get(name));
        } catch (OpenCdcException e) {
            throw e.at('"' + name + '"');
        }
    }

    /** A member that may be missing or null. */
    public static <T> @Nullable T optional(Map<String, @Nullable Object> object, String name, Reader<T> reader) {
        return object.get(name) == null ? null : member(object, name, reader);
    }

    /** A member, or {@code fallback} where it is missing or null. */
    public static <T> T optional(Map<String, @Nullable Object> object, String name, Reader<T> reader, T fallback) {
        return object.get(name) == null ? fallback : member(object, name, reader);
    }

    /** An unmodifiable list with {@code change} applied to each element that is not null. */
    public static <T> List<@Nullable T> mapElements(List<?> list, Function<Object, T> change) {
        boolean shared = list instanceof FrozenList;
        @Nullable
        Object[] elements = list instanceof FrozenList<?> frozen ? frozen.elements : list.toArray(new Object[0]);
        for (int i = 0; i < elements.length; i++) {
            Object changed = elements[i] == null ? null : change.apply(elements[i]);
            if (changed != elements[i]) {
                elements = shared ? elements.clone() : elements;
                shared = false;
                elements[i] = changed;
            }
        }
        return new FrozenList<>(elements);
    }

    /** An unmodifiable map in the same order, with {@code change} applied to each value that is not null. */
    public static <T> Map<String, @Nullable T> mapValues(Map<?, ?> map, BiFunction<String, Object, T> change) {
        Map<String, @Nullable T> changed = new LinkedHashMap<>();
        map.forEach((key, value) -> changed.put(string(key), value == null ? null : change.apply(string(key), value)));
        return Collections.unmodifiableMap(changed);
    }

    public static OpenCdcException unexpected(String expected, @Nullable Object plain) {
        String found = plain instanceof Map
                ? "an object"
                : plain instanceof List ? "an array" : OpenCdcException.excerpt(plain);
        return new OpenCdcException(Kind.MALFORMED, "expected " + expected + ", found " + found);
    }

    private static <T> T as(Class<T> type, String expected, @Nullable Object plain) {
        if (!type.isInstance(plain)) {
            throw unexpected(expected, plain);
        }
        return type.cast(plain);
    }

    /** Makes something of a plain value. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(@Nullable Object plain);
    }
}
