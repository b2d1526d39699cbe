package dev.opencdc4j.typed;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.value.Bits;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The converters that generated code uses. */
public final class Converters {
    private Converters() {}

    /** The value as it is in the event. */
    public static <T> Converter<T> of(Class<T> type) {
        return of(value -> cast(type, value), value -> value);
    }

    public static <T> Converter<T> of(Function<Object, T> reader, Function<T, Object> writer) {
        return new Converter<>() {
            @Override
            public T read(Object value) {
                return reader.apply(value);
            }

            @Override
            public Object write(T value) {
                return writer.apply(value);
            }
        };
    }

    /** MySQL's {@code tinyint(1)} as a boolean. */
    public static Converter<Boolean> tinyBoolean() {
        return of(
                value -> {
                    byte number = cast(Byte.class, value);
                    if (number != 0 && number != 1) {
                        throw cannotHold("a boolean", value);
                    }
                    return number == 1;
                },
                flag -> (byte) (flag ? 1 : 0));
    }

    /** MySQL's {@code tinyint(1)} as a number. */
    public static Converter<Integer> tinyInt() {
        return of(value -> cast(Byte.class, value).intValue(), number -> number);
    }

    /** {@code bit(1)} as a boolean. */
    public static Converter<Boolean> bit() {
        return of(
                value -> switch (cast(Bits.class, value).digits()) {
                    case "0" -> false;
                    case "1" -> true;
                    default -> throw cannotHold("a boolean", value);
                },
                flag -> new Bits(flag ? "1" : "0"));
    }

    /** A label as the constant that has it. */
    public static <E extends Enum<E>> Converter<E> enumeration(Class<E> type, Function<E, String> label) {
        Map<String, E> constants =
                Arrays.stream(type.getEnumConstants()).collect(Collectors.toMap(label, constant -> constant));
        return of(
                value -> {
                    E constant = constants.get(cast(String.class, value));
                    if (constant == null) {
                        throw new OpenCdcException(
                                Kind.UNREPRESENTABLE,
                                "the enum " + type.getSimpleName() + " has no label " + OpenCdcException.excerpt(value)
                                        + "; add the migration that adds it, and generate again");
                    }
                    return constant;
                },
                label::apply);
    }

    /** MySQL's SET as a set of constants. */
    public static <E extends Enum<E>> Converter<Set<E>> labelSet(Class<E> type, Function<E, String> label) {
        Converter<E> member = enumeration(type, label);
        return of(
                value -> {
                    String labels = cast(String.class, value);
                    Set<E> set = EnumSet.noneOf(type);
                    for (String each : labels.isEmpty() ? new String[0] : labels.split(",", -1)) {
                        set.add(member.read(each));
                    }
                    return Collections.unmodifiableSet(set);
                },
                set -> set.stream().sorted().map(label).collect(Collectors.joining(",")));
    }

    @SuppressWarnings("unchecked") // The elements are those of a List<T>.
    public static <T> Converter<List<@Nullable T>> listOf(Converter<T> element) {
        return of(
                value -> Plain.mapElements(cast(List.class, value), element::read),
                list -> Plain.mapElements(list, each -> element.write((T) each)));
    }

    @SuppressWarnings("unchecked") // The values are those of a Map<String, T>.
    public static <T> Converter<Map<String, @Nullable T>> mapOf(Converter<T> member) {
        return of(
                value -> Plain.mapValues(cast(Map.class, value), (name, each) -> member.read(each)),
                map -> Plain.mapValues(map, (name, each) -> member.write((T) each)));
    }

    /** A nested document as the record that {@code fields} describes. */
    public static <S> Converter<S> struct(TypedTable<S> fields) {
        return of(
                value -> fields.rowOf(StructuredData.of(Plain.object(value))),
                record -> fields.dataOf(record).asMap());
    }

    private static <T> T cast(Class<T> type, Object value) {
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        boolean zeroDate = value instanceof String text && text.matches("\\d{4}-(00-|\\d\\d-00).*");
        if (zeroDate || (value instanceof Double number && !Double.isFinite(number))) {
            throw cannotHold(withArticle(type), value);
        }
        throw new OpenCdcException(
                Kind.UNREPRESENTABLE,
                withArticle(type) + " cannot hold the "
                        + value.getClass().getSimpleName() + " " + OpenCdcException.excerpt(value)
                        + "; check that the reader was given the catalog, and that the SQL is up to date");
    }

    private static String withArticle(Class<?> type) {
        return (type.getSimpleName().matches("[AEIO].*") ? "an " : "a ") + type.getSimpleName();
    }

    private static OpenCdcException cannotHold(String type, Object value) {
        return new OpenCdcException(Kind.UNREPRESENTABLE, type + " cannot hold " + OpenCdcException.excerpt(value));
    }
}
