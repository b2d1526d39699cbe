package dev.opencdc4j.internal.types;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What JSON alone forgets about a value that no catalog describes. The tag of a single value is the name of its type.
 * That of a list is a list of tags, and that of a map a map of tags. What plain JSON gives back as it was has none.
 */
public final class TypeTags {
    private static final Map<String, ColumnType> TYPES = Map.ofEntries(
            Map.entry("int8", ColumnType.INT8),
            Map.entry("int16", ColumnType.INT16),
            Map.entry("int32", ColumnType.INT32),
            Map.entry("uint64", new ColumnType.Int(64, true)),
            Map.entry("float", Simple.FLOAT),
            Map.entry("double", Simple.DOUBLE),
            Map.entry("decimal", new ColumnType.Decimal(null, null)),
            Map.entry("binary", ColumnType.BINARY),
            Map.entry("varbit", new ColumnType.BitString(null, true)),
            Map.entry("uuid", Simple.UUID),
            Map.entry("date", Simple.DATE),
            Map.entry("time", new Temporal(Temporal.Kind.TIME, 9)),
            Map.entry("time_tz", new Temporal(Temporal.Kind.TIME_TZ, 9)),
            Map.entry("timestamp", new Temporal(Temporal.Kind.TIMESTAMP, 9)),
            Map.entry("timestamp_tz", new Temporal(Temporal.Kind.TIMESTAMP_TZ, 9)),
            Map.entry("duration", new Temporal(Temporal.Kind.DURATION, 9)),
            Map.entry("interval", Simple.INTERVAL),
            Map.entry("point", Simple.POINT),
            Map.entry("geometry", Simple.GEOMETRY));
    private static final Map<Class<?>, String> TAGS = TYPES.entrySet().stream()
            .collect(Collectors.toUnmodifiableMap(type -> Values.classOf(type.getValue()), Map.Entry::getKey));

    /** A decimal such as 1E+3 is spelt 1000, so its tag keeps the scale: {@code decimal-3}. */
    private static final String NEGATIVE_SCALE = "decimal-\\d{1,6}";

    /** For a value that needs no tag but stands where a catalog would give it a type: it is as JSON has it. */
    public static final String PLAIN = "plain";

    /** Marks a {@link JsonNumber} that plain JSON would give back as an integer. */
    private static final String NUMBER = "number";

    private TypeTags() {}

    /** Whether this is a value of the model other than a list or a map. */
    public static boolean isSingleValue(Object value) {
        return value instanceof String
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof JsonNumber
                || TAGS.containsKey(value.getClass());
    }

    /** The widest type that has values of this one's class; {@code ANY} for text, lists, maps and plain numbers. */
    public static ColumnType typeOf(Object value) {
        String tag = TAGS.get(value.getClass());
        return tag == null ? Simple.ANY : TYPES.getOrDefault(tag, Simple.ANY);
    }

    /** The tag of a value, or null if it needs none. */
    public static @Nullable Object of(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Long || value instanceof Boolean) {
            return null;
        } else if (value instanceof BigDecimal decimal && decimal.scale() < 0) {
            return "decimal" + decimal.scale();
        } else if (value instanceof JsonNumber number) {
            return number.text().chars().allMatch(c -> c == '-' || Character.isDigit(c))
                            && !number.text().equals("-0")
                    ? NUMBER
                    : null;
        } else if (value instanceof BigInteger big && big.bitLength() > 63) {
            return null;
        }
        String tag = TAGS.get(value.getClass());
        return tag != null ? tag : ofParts(value);
    }

    private static @Nullable Object ofParts(Object value) {
        if (value instanceof List<?> list) {
            List<@Nullable Object> tags = new ArrayList<>();
            list.forEach(element -> tags.add(of(element)));
            return tags.stream().allMatch(Objects::isNull) ? null : tags;
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> tags = new LinkedHashMap<>();
            map.forEach((name, member) -> tags.put(name, of(member)));
            tags.values().removeIf(Objects::isNull);
            return tags.isEmpty() ? null : tags;
        }
        return null;
    }

    /** The value that was spelt as {@code plain} and had this tag. */
    public static @Nullable Object apply(@Nullable Object tag, @Nullable Object plain, Limits limits) {
        if (tag == null || plain == null || tag.equals(PLAIN)) {
            return plain;
        } else if (tag instanceof List<?> tags) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : Plain.array(plain)) {
                elements.add(apply(elements.size() < tags.size() ? tags.get(elements.size()) : null, element, limits));
            }
            return Collections.unmodifiableList(elements);
        } else if (tag instanceof Map<?, ?> tags) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>(Plain.object(plain));
            members.replaceAll((name, member) -> apply(tags.get(name), member, limits));
            return Collections.unmodifiableMap(members);
        }
        String name = Plain.string(tag);
        if (name.equals(NUMBER)) {
            return new JsonNumber(plain.toString());
        }
        ColumnType type = TYPES.get(name);
        if (name.equals("uint64") && plain instanceof Long small) {
            return BigInteger.valueOf(small); // The tag of any BigInteger that JSON gives back as a Long.
        } else if (type != null) {
            return Values.parse(type, plain, limits);
        }
        if (name.matches(NEGATIVE_SCALE) && apply("decimal", plain, limits) instanceof BigDecimal decimal) {
            BigDecimal scaled =
                    decimal.setScale(Integer.parseInt(name.substring(name.indexOf('-'))), RoundingMode.DOWN);
            return scaled.compareTo(decimal) == 0 ? scaled : decimal;
        }
        throw Plain.unexpected("a type tag such as int32 or decimal", tag);
    }
}
