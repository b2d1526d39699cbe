package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.internal.text.Times;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bytes;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The types that JSON lacks, each an object of one member: <code>{"$numberInt":7}</code>. */
enum Tag {
    BYTE("$numberByte"),
    SHORT("$numberShort"),
    INT("$numberInt"),
    LONG("$numberLong"),
    FLOAT("$numberFloat"),
    DECIMAL("$decimal"),
    DAY("$dateDay"),
    TIME("$time"),
    INSTANT("$date"),
    INTERVAL("$interval"),
    BINARY("$binary");

    private static final int NANOS_PER_MILLI = 1_000_000;

    /** MapR counts milliseconds in 64 bits. */
    private static final Duration LONGEST = Duration.ofMillis(Long.MAX_VALUE);

    private static final Duration MOST_NEGATIVE = Duration.ofMillis(Long.MIN_VALUE);

    private static final Map<String, Tag> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toMap(tag -> tag.member, tag -> tag));

    final String member;

    @SuppressWarnings("ImmutableEnumChecker") // Never written to.
    private final byte[] prepared;

    Tag(String member) {
        this.member = member;
        this.prepared = JsonOut.plain(0).prepare(member);
    }

    static @Nullable Tag named(@Nullable Object name) {
        return BY_NAME.get(name);
    }

    /** The tag that holds this value exactly, if there is one. */
    static @Nullable Tag of(Object value) {
        if (value instanceof Long) {
            return LONG;
        } else if (value instanceof Integer) {
            return INT;
        } else if (value instanceof BigDecimal) {
            return DECIMAL;
        } else if (value instanceof Instant instant) {
            return instant.getNano() % NANOS_PER_MILLI == 0 && Math.abs(instant.getEpochSecond()) < LONGEST.toSeconds()
                    ? INSTANT
                    : null;
        } else if (value instanceof LocalDate date) {
            return date.toEpochDay() == (int) date.toEpochDay() ? DAY : null;
        } else if (value instanceof LocalTime time) {
            return time.getNano() % NANOS_PER_MILLI == 0 ? TIME : null;
        } else if (value instanceof Duration length) {
            return isMillis(length) ? INTERVAL : null;
        } else if (value instanceof Short) {
            return SHORT;
        } else if (value instanceof Byte) {
            return BYTE;
        } else if (value instanceof Float) {
            return FLOAT;
        }
        return value instanceof Bytes ? BINARY : null;
    }

    private static boolean isMillis(Duration length) {
        return length.toNanosPart() % NANOS_PER_MILLI == 0
                && length.compareTo(LONGEST) <= 0
                && length.compareTo(MOST_NEGATIVE) >= 0;
    }

    /** Reads the member's value. What OJAI would wrap around, cut short or read in the JVM's zone is refused. */
    Object read(JsonParser parser, Limits limits) {
        return switch (this) {
            case BYTE -> (Object) (byte) integer(parser, Byte.MIN_VALUE, Byte.MAX_VALUE, limits);
            case SHORT -> (Object) (short) integer(parser, Short.MIN_VALUE, Short.MAX_VALUE, limits);
            case INT -> (Object) (int) integer(parser, Integer.MIN_VALUE, Integer.MAX_VALUE, limits);
            case LONG -> (Object) integer(parser, Long.MIN_VALUE, Long.MAX_VALUE, limits);
            case FLOAT -> (Object) readFloat(numeral(parser), limits);
            case DECIMAL -> Numbers.parseDecimal(numeral(parser), limits);
            case DAY -> held(TimeParser.date(text(parser)), parser);
            case TIME -> held(TimeParser.time(text(parser)), parser);
            case INSTANT -> held(TimeParser.instant(text(parser)), parser);
            case INTERVAL -> Duration.ofMillis(integer(parser, Long.MIN_VALUE, Long.MAX_VALUE, limits));
            case BINARY -> Bytes.ofBase64(text(parser));
        };
    }

    private static long integer(JsonParser parser, long min, long max, Limits limits) {
        Object number = parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                ? (Object) parser.getLongValue()
                : Values.fit(ColumnType.INT64, Numbers.parseDecimal(numeral(parser), limits));
        if (number instanceof Long value && value >= min && value <= max) {
            return value;
        }
        throw Json.unexpected(parser, "an integer from " + min + " to " + max);
    }

    private static float readFloat(String text, Limits limits) {
        float value = Numbers.parseFloat(text);
        if (value == 0 && Numbers.parseDecimal(text, limits).signum() != 0) {
            throw OpenCdcException.expected("a number within the range of a float", text);
        }
        return value;
    }

    private Object held(Object time, JsonParser parser) {
        if (of(time) != this) {
            throw Json.unexpected(parser, "a value within the range of " + member + ", no finer than milliseconds");
        }
        return time;
    }

    private static String numeral(JsonParser parser) {
        if (!parser.currentToken().isNumeric() && parser.currentToken() != JsonToken.VALUE_STRING) {
            throw Json.unexpected(parser, "a number");
        }
        return parser.getString();
    }

    static String text(JsonParser parser) {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            throw Json.unexpected(parser, "a string");
        }
        return parser.getString();
    }

    /** Writes a value {@linkplain #of of} this tag as OJAI does, but an instant at its offset in {@code notes}. */
    void write(JsonOut out, Object value, Notes notes) {
        out.startObject().name(prepared);
        switch (this) {
            case BYTE, SHORT, INT, LONG -> out.number(((Number) value).longValue());
            case FLOAT, BINARY -> out.value(value);
            case DECIMAL -> out.string(value.toString());
            case DAY -> out.string(withoutPlus(value.toString()));
            case TIME -> out.string(spell((LocalTime) value));
            case INSTANT -> out.string(spell((Instant) value, notes.offsetOf((Instant) value)));
            case INTERVAL -> out.number(((Duration) value).toMillis());
        }
        out.endObject();
    }

    private static String spell(LocalTime time) {
        return time.getNano() == 0 ? Times.spell(time) : time.toString();
    }

    private static String spell(Instant instant, ZoneOffset offset) {
        String text = withoutPlus(Times.spell(instant.plusSeconds(offset.getTotalSeconds()), 3));
        return offset.equals(ZoneOffset.UTC) ? text : text.substring(0, text.length() - 1) + offset;
    }

    /** Java puts a sign before a year past 9999. */
    private static String withoutPlus(String date) {
        return date.charAt(0) == '+' ? date.substring(1) : date;
    }
}
