package dev.opencdc4j.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Geometry;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.JsonNumber;
import dev.opencdc4j.value.Point;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;

/** The Java values of each {@link ColumnType}. */
@Experimental
public final class Values {
    private Values() {}

    /** The class of a column's values. {@link ColumnType} names the few exceptions, such as a decimal's NaN. */
    public static Class<?> classOf(ColumnType type) {
        if (type instanceof Simple simple) {
            return switch (simple) {
                case BOOLEAN -> Boolean.class;
                case TINY_BOOLEAN -> Byte.class;
                case FLOAT -> Float.class;
                case DOUBLE -> Double.class;
                case UUID -> UUID.class;
                case JSON, XML, OPAQUE -> String.class;
                case DATE -> LocalDate.class;
                case YEAR -> Integer.class;
                case INTERVAL -> Interval.class;
                case POINT -> Point.class;
                case GEOMETRY -> Geometry.class;
                case ANY -> Object.class;
            };
        } else if (type instanceof ColumnType.Int integer) {
            int bits = signedBits(integer);
            return bits <= 8
                    ? Byte.class
                    : bits <= 16
                            ? Short.class
                            : bits <= 32 ? Integer.class : bits <= 64 ? Long.class : BigInteger.class;
        } else if (type instanceof ColumnType.Temporal temporal) {
            return switch (temporal.kind()) {
                case TIME -> LocalTime.class;
                case TIME_TZ -> OffsetTime.class;
                case TIMESTAMP -> LocalDateTime.class;
                case TIMESTAMP_TZ -> Instant.class;
                case DURATION -> Duration.class;
            };
        } else if (type instanceof ColumnType.Decimal) {
            return BigDecimal.class;
        } else if (type instanceof ColumnType.Binary) {
            return Bytes.class;
        } else if (type instanceof ColumnType.BitString) {
            return Bits.class;
        } else if (type instanceof ColumnType.ListOf) {
            return List.class;
        } else if (type instanceof ColumnType.MapOf || type instanceof ColumnType.Struct) {
            return Map.class;
        }
        return String.class;
    }

    /**
     * The value that plain JSON spells, as {@link Spelling} writes it. Numbers and booleans may be in quotes.
     *
     * @throws OpenCdcException if it is not a value of that type
     */
    public static Object parse(ColumnType type, Object plain, Limits limits) {
        if (type == Simple.ANY) {
            return plain;
        } else if (type instanceof ColumnType.ListOf list) {
            return Plain.mapElements(Plain.array(plain), element -> parse(list.element(), element, limits));
        } else if (classOf(type) == Map.class) {
            return members(type, Plain.object(plain), (member, value) -> parse(member, value, limits));
        } else if (type instanceof ColumnType.Decimal) {
            String text = numeral(plain);
            return Numbers.isNonFinite(text) ? Double.valueOf(text) : fit(type, Numbers.parseDecimal(text, limits));
        } else if (type instanceof ColumnType.Int || type == Simple.TINY_BOOLEAN || type == Simple.YEAR) {
            return parseInteger(type, plain, limits);
        } else if (type instanceof ColumnType.Temporal temporal) {
            return parseTemporal(temporal.kind(), Plain.string(plain));
        } else if (type instanceof ColumnType.Binary) {
            return Bytes.ofBase64(Plain.string(plain));
        } else if (type instanceof ColumnType.BitString) {
            return plain instanceof Boolean ? fit(type, plain) : new Bits(Plain.string(plain));
        }
        return type instanceof Simple simple ? parseSimple(simple, plain) : Plain.string(plain);
    }

    private static Object parseInteger(ColumnType type, Object plain, Limits limits) {
        boolean exact = plain instanceof Long || plain instanceof Boolean;
        Object value = fit(type, exact ? plain : Numbers.parseDecimal(numeral(plain), limits));
        if (!classOf(type).isInstance(value)) {
            throw Plain.unexpected("an integer within the column's range", plain);
        }
        return value;
    }

    private static Object parseTemporal(ColumnType.Temporal.Kind kind, String text) {
        return switch (kind) {
            case TIME -> TimeParser.time(text);
            case TIME_TZ -> TimeParser.offsetTime(text);
            case TIMESTAMP -> TimeParser.timestamp(text);
            case TIMESTAMP_TZ -> TimeParser.instant(text);
            case DURATION -> TimeParser.duration(text);
        };
    }

    private static Object parseSimple(Simple type, Object plain) {
        return switch (type) {
            case BOOLEAN -> "true".equals(plain) || (!"false".equals(plain) && Plain.bool(plain));
            case FLOAT -> Numbers.parseFloat(numeral(plain));
            case DOUBLE -> Numbers.parseDouble(numeral(plain));
            case UUID -> parseUuid(Plain.string(plain));
            case DATE -> TimeParser.date(Plain.string(plain));
            case INTERVAL -> Interval.parse(Plain.string(plain));
            case POINT -> Point.parse(Plain.string(plain));
            case GEOMETRY -> Geometry.parse(Plain.string(plain));
            default -> Plain.string(plain);
        };
    }

    /** Reads the 36-character form only; the JDK alone would also make something of {@code 1-2-3-4-5}. */
    public static UUID parseUuid(String text) {
        try {
            if (text.length() == 36
                    && text.charAt(8) == '-'
                    && text.charAt(13) == '-'
                    && text.charAt(18) == '-'
                    && text.charAt(23) == '-'
                    && text.indexOf('+') < 0
                    && text.getBytes(UTF_8).length == 36) {
                return UUID.fromString(text);
            }
        } catch (IllegalArgumentException e) {
            // Reported below, in the same words as a wrong layout.
        }
        throw OpenCdcException.expected("a UUID", text);
    }

    private static String numeral(Object plain) {
        if (plain instanceof Number || plain instanceof JsonNumber || plain instanceof String) {
            return plain.toString();
        }
        throw Plain.unexpected("a number", plain);
    }

    /**
     * The same value in the class and scale of {@code type}, where nothing is lost by that; otherwise the value as it
     * is. Text is never interpreted. This is how events from before an {@code ALTER COLUMN ... TYPE} fit in.
     */
    public static Object fit(ColumnType type, Object value) {
        if (type instanceof ColumnType.Decimal decimal) {
            return value instanceof BigDecimal || isInteger(value) ? fitDecimal(decimal, toDecimal(value)) : value;
        } else if (type instanceof ColumnType.Int integer) {
            return fitInteger(integer, value);
        } else if (type == Simple.TINY_BOOLEAN || type == Simple.YEAR) {
            Object number = value instanceof Boolean flag ? (Object) (flag ? 1 : 0) : value;
            return fitInteger(type == Simple.YEAR ? ColumnType.INT32 : ColumnType.INT8, number);
        } else if (type instanceof ColumnType.BitString && value instanceof Boolean flag) {
            return new Bits(flag ? "1" : "0");
        } else if (type == Simple.DOUBLE && value instanceof Float number) {
            return number.doubleValue();
        } else if (type == Simple.FLOAT && value instanceof Double number) {
            return number.equals((double) number.floatValue()) ? (Object) number.floatValue() : value;
        } else if (type instanceof ColumnType.ListOf list && value instanceof List<?> elements) {
            return Plain.mapElements(elements, element -> fit(list.element(), element));
        } else if (value instanceof Map<?, ?> map && classOf(type) == Map.class) {
            return members(type, map, Values::fit);
        }
        return value;
    }

    private static Object members(ColumnType type, Map<?, ?> map, BiFunction<ColumnType, Object, Object> change) {
        return Plain.mapValues(map, (name, value) -> change.apply(memberType(type, name), value));
    }

    /** The type of a map's or struct's member; {@code ANY} where {@code type} does not declare one. */
    public static ColumnType memberType(ColumnType type, String name) {
        if (type instanceof ColumnType.Struct struct) {
            for (Column field : struct.fields()) {
                if (field.name().equals(name)) {
                    return field.type();
                }
            }
        }
        return type instanceof ColumnType.MapOf map ? map.value() : Simple.ANY;
    }

    private static BigDecimal fitDecimal(ColumnType.Decimal type, BigDecimal value) {
        // PostgreSQL prints the values of a negative scale, and every other whole number, in full.
        int scale = Math.max(0, type.scale() == null ? value.scale() : type.scale());
        if (scale == value.scale()) {
            return value;
        }
        BigDecimal scaled = value.setScale(scale, RoundingMode.DOWN);
        return scaled.compareTo(value) == 0 ? scaled : value;
    }

    private static Object fitInteger(ColumnType.Int type, Object value) {
        if (value instanceof BigDecimal decimal) {
            BigDecimal whole = decimal.setScale(0, RoundingMode.DOWN);
            Object fitted = whole.compareTo(decimal) == 0 ? fitInteger(type, whole.toBigInteger()) : value;
            return classOf(type).isInstance(fitted) ? fitted : value;
        }
        if (!isInteger(value) || (value instanceof BigInteger big && big.bitLength() > 63)) {
            return value;
        }
        long number = ((Number) value).longValue();
        int bits = signedBits(type);
        if (bits <= 8) {
            return number == (byte) number ? (Object) (byte) number : value;
        } else if (bits <= 16) {
            return number == (short) number ? (Object) (short) number : value;
        } else if (bits <= 32) {
            return number == (int) number ? (Object) (int) number : value;
        }
        return bits <= 64 ? (Object) number : number >= 0 ? BigInteger.valueOf(number) : value;
    }

    private static int signedBits(ColumnType.Int type) {
        return type.bits() + (type.unsigned() ? 1 : 0);
    }

    /** Whether the value is a {@code Byte}, {@code Short}, {@code Integer}, {@code Long} or {@code BigInteger}. */
    public static boolean isInteger(Object value) {
        return value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte
                || value instanceof BigInteger;
    }

    private static BigDecimal toDecimal(Object number) {
        return number instanceof BigDecimal decimal
                ? decimal
                : number instanceof BigInteger big
                        ? new BigDecimal(big)
                        : BigDecimal.valueOf(((Number) number).longValue());
    }
}
