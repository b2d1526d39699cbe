package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.dialects.internal.rows.SpeltValues;
import dev.opencdc4j.dialects.internal.rows.ValueReader;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.NumberOutput;

/**
 * The values that both dialects print alike, but for the quotes around a number. Types that MySQL lacks are spelt as
 * in OpenCDC JSON.
 */
public final class MySqlValues {
    private static final Pattern BINARY = Pattern.compile("(?i)binary(?:\\((\\d{1,3})\\))?");
    private static final int DIGITS_OF_LONG = 18;
    private static final long NOT_SHORT = Long.MIN_VALUE;

    private MySqlValues() {}

    public static ValueReader reader(ColumnType type, Zone zone, Limits limits) {
        Class<?> values = Values.classOf(type);
        if (type == Simple.ANY) {
            return Json::plain;
        } else if (values == String.class) {
            return MySqlValues::text;
        } else if (type instanceof ColumnType.Int && (values == Integer.class || values == Long.class)) {
            boolean narrow = values == Integer.class;
            return parser -> {
                long quick = unscaled(parser, -1);
                return quick == NOT_SHORT
                        ? Values.fit(type, integer(parser, limits))
                        : narrow && quick == (int) quick ? (Object) (int) quick : (Object) quick;
            };
        } else if (type instanceof ColumnType.Int || type == Simple.TINY_BOOLEAN || type == Simple.YEAR) {
            return parser -> Values.fit(type, integer(parser, limits));
        } else if (type == Simple.BOOLEAN) {
            return parser -> parser.currentToken().isBoolean()
                    ? parser.currentToken() == JsonToken.VALUE_TRUE
                    : SpeltValues.parse(type, integer(parser, limits), limits);
        } else if (type instanceof ColumnType.Decimal) {
            return parser -> decimal(parser, type, limits);
        } else if (type == Simple.FLOAT) {
            return parser -> Numbers.parseFloat(text(parser));
        } else if (type == Simple.DOUBLE) {
            return parser -> Numbers.parseDouble(text(parser));
        } else if (type == Simple.DATE) {
            return parser -> MySqlTimes.date(text(parser));
        } else if (values == LocalDateTime.class) {
            return MySqlTimes::datetime;
        } else if (values == Instant.class) {
            return parser -> MySqlTimes.timestamp(parser, zone);
        } else if (type instanceof ColumnType.BitString bits && bits.length() != null && isNumber(bits)) {
            int length = bits.length();
            return parser -> Bits.of(bits(parser, limits), length);
        } else if (values == List.class || values == Map.class) {
            return parser -> SpeltValues.parse(type, Objects.requireNonNull(Json.plain(parser)), limits);
        }
        return parser -> Values.parse(type, text(parser), limits);
    }

    /** The text of a single value. */
    public static String print(ColumnType type, Object value, Zone zone) {
        if (type instanceof Temporal temporal) {
            return MySqlTimes.print(temporal, value, zone);
        } else if (value instanceof Bits bits && isNumber(type)) {
            return bits.toBigInteger().toString();
        } else if (value instanceof Double number) {
            return NumberOutput.toString(number.doubleValue(), true);
        } else if (value instanceof Float number) {
            return NumberOutput.toString(number.floatValue(), true);
        }
        return Spelling.of(value);
    }

    /** Whether these are bits that MySQL has, which are printed as one number. */
    public static boolean isNumber(ColumnType type) {
        return type instanceof ColumnType.BitString bits
                && !bits.varying()
                && bits.length() != null
                && bits.length() <= Long.SIZE;
    }

    /** Reads a column's {@code bytes}. The log has a BINARY without the zeros that fill it up. */
    public static ValueReader binary(Column column, Function<JsonParser, byte[]> bytes) {
        Matcher fixed = BINARY.matcher(column.sqlType());
        int length = !fixed.matches() ? 0 : fixed.group(1) == null ? 1 : Integer.parseInt(fixed.group(1));
        return parser -> {
            byte[] sent = bytes.apply(parser);
            return Bytes.adopt(sent.length < length ? Arrays.copyOf(sent, length) : sent);
        };
    }

    /** The text of a string, a number or a boolean. */
    public static String text(JsonParser parser) {
        if (parser.currentToken().isStructStart()) {
            throw Json.unexpected(parser, "a single value");
        }
        return parser.getString();
    }

    /** The bits of a BIT or a SET; all 64 may come as a negative number. */
    public static BigInteger bits(JsonParser parser, Limits limits) {
        Object number = integer(parser, limits);
        BigInteger bits =
                number instanceof Long small ? new BigInteger(Long.toUnsignedString(small)) : (BigInteger) number;
        if (bits.signum() < 0 || bits.bitLength() > Long.SIZE) {
            throw Json.unexpected(parser, "a number of up to 64 bits");
        }
        return bits;
    }

    /** A {@code Long} or, past its range, a {@code BigInteger}. */
    private static Object integer(JsonParser parser, Limits limits) {
        if (parser.currentToken().isBoolean()) {
            return parser.getBooleanValue() ? 1L : 0L;
        }
        long quick = unscaled(parser, -1);
        if (quick != NOT_SHORT) {
            return quick;
        }
        String text = text(parser);
        if (text.equals("true") || text.equals("false")) {
            return text.equals("true") ? 1L : 0L;
        }
        if (!(Values.fit(new ColumnType.Decimal(null, 0), Numbers.parseDecimal(text, limits))
                        instanceof BigDecimal whole)
                || whole.scale() > 0) {
            throw Json.unexpected(parser, "an integer");
        }
        BigInteger big = whole.toBigInteger();
        return big.bitLength() < Long.SIZE ? (Object) big.longValue() : big;
    }

    private static Object decimal(JsonParser parser, ColumnType type, Limits limits) {
        int scale = -1;
        if (!parser.currentToken().isStructStart()) {
            char[] text = parser.getStringCharacters();
            int start = parser.getStringOffset();
            int last = start + parser.getStringLength() - 1;
            for (int at = last - 1; at > start && scale < 0; at--) {
                scale = text[at] == '.' ? last - at : -1;
            }
        }
        long quick = unscaled(parser, scale);
        return quick == NOT_SHORT
                ? Values.parse(type, text(parser), limits)
                : Values.fit(type, limits.checkDecimal(BigDecimal.valueOf(quick, Math.max(0, scale))));
    }

    /** The digits of a short number, without making a string. Its point, if any, has {@code scale} digits after it. */
    private static long unscaled(JsonParser parser, int scale) {
        if (parser.currentToken().isStructStart()) {
            return NOT_SHORT;
        }
        char[] text = parser.getStringCharacters();
        int at = parser.getStringOffset();
        int end = at + parser.getStringLength();
        boolean negative = at < end && text[at] == '-';
        at += negative ? 1 : 0;
        if (at == end || end - at > DIGITS_OF_LONG) {
            return NOT_SHORT;
        }
        long value = 0;
        for (; at < end; at++) {
            if (text[at] >= '0' && text[at] <= '9') {
                value = 10 * value + text[at] - '0';
            } else if (at != end - scale - 1) {
                return NOT_SHORT;
            }
        }
        return negative ? -value : value;
    }
}
