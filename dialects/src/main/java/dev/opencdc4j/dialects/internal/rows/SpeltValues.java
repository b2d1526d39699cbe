package dev.opencdc4j.dialects.internal.rows;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.Base64Text;
import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.NumberInput;

/**
 * Types the values of Conduit's JSON, which are spelt out and not encoded. Besides our own spelling it takes what Go
 * makes of a connector's values, where that has one meaning.
 */
public final class SpeltValues {
    private static final Pattern FRACTION = Pattern.compile("-?\\d++/0*+[1-9]\\d*+");
    /** MySQL's dates with a zero month or day, and the empty text that Conduit's MySQL connector has for NULL. */
    private static final Pattern NO_DATE = Pattern.compile("|\\d{4}-(?:00-\\d\\d|\\d\\d-00)(?:[ T][\\d:.]++Z?)?");

    private static final Pattern JSON_START = Pattern.compile("\\s*+(?:[\\[{\"\\d-]|(?:true|false|null|)\\s*+$)");
    private static final double BITS_OF_FIVE = Math.log(5) / Math.log(2);
    private static final long NANOS_OF_DAY = Duration.ofDays(1).toNanos();

    private SpeltValues() {}

    /** How to read a member of a row of {@code table}. One that it does not have stays as JSON has it. */
    public static RowReader.Member member(@Nullable Table table, String name, Limits limits) {
        return new RowReader.Member(name, reader(typeOf(table, name), limits));
    }

    /** The same in the {@link Strict} mode, which takes only the kinds of JSON value that we write. */
    public static RowReader.Member strictMember(@Nullable Table table, String name, Limits limits) {
        ColumnType type = typeOf(table, name);
        return new RowReader.Member(name, parser -> {
            Object plain = Objects.requireNonNull(Json.plain(parser));
            Strict.require(isAsWritten(type, plain));
            return type instanceof ColumnType.Text ? plain : parse(type, plain, limits);
        });
    }

    private static boolean isAsWritten(ColumnType type, @Nullable Object plain) {
        if (plain == null || type == Simple.ANY) {
            return true;
        } else if (type instanceof Temporal || type == Simple.DATE) {
            return plain instanceof String text
                    && !text.isEmpty()
                    && !(text.contains("-00") && NO_DATE.matcher(text).matches());
        } else if (type instanceof ColumnType.ListOf list) {
            return plain instanceof List<?> elements
                    && elements.stream().allMatch(element -> isAsWritten(list.element(), element));
        }
        Class<?> values = Values.classOf(type);
        if (values == Map.class) {
            return plain instanceof Map<?, ?> members
                    && members.entrySet().stream()
                            .allMatch(member ->
                                    isAsWritten(Values.memberType(type, (String) member.getKey()), member.getValue()));
        } else if (values == Float.class || values == Double.class) {
            return plain instanceof JsonNumber || plain instanceof Long;
        } else if (values != BigDecimal.class && Number.class.isAssignableFrom(values)) {
            return plain instanceof Long || plain instanceof BigInteger;
        }
        return values == Boolean.class
                ? plain instanceof Boolean
                : plain instanceof String text && (values != Bytes.class || text.indexOf('\n') < 0);
    }

    /** The type of a row's member; {@code ANY} if the table or the column is unknown. */
    public static ColumnType typeOf(@Nullable Table table, String name) {
        return table == null
                ? Simple.ANY
                : table.explain(name).map(Column::type).orElse(Simple.ANY);
    }

    private static ValueReader reader(ColumnType type, Limits limits) {
        ValueReader general = parser -> parse(type, Objects.requireNonNull(Json.plain(parser)), limits);
        if (type instanceof ColumnType.Text || type instanceof ColumnType.Enumeration) {
            return parser ->
                    parser.currentToken() == JsonToken.VALUE_STRING ? parser.getString() : general.read(parser);
        }
        if (type instanceof ColumnType.Int) {
            return parser -> parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                            && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                    ? Values.fit(type, parser.getLongValue())
                    : general.read(parser);
        }
        return type == Simple.ANY ? Json::plain : general;
    }

    /** The value of a column that plain JSON spells. One that is right but does not fit the type stays as it is. */
    public static Object parse(ColumnType type, Object plain, Limits limits) {
        if (type instanceof ColumnType.Int && (plain instanceof Long || plain instanceof BigInteger)) {
            return Values.fit(type, plain);
        } else if (type instanceof ColumnType.Decimal && plain instanceof String text && text.indexOf('/') > 0) {
            return Values.fit(type, fraction(text, limits));
        } else if (type instanceof Temporal || type == Simple.DATE || type == Simple.INTERVAL) {
            return plain instanceof Long nanos ? length(type, nanos) : time(type, Plain.string(plain), limits);
        } else if (type == Simple.JSON) {
            return plain instanceof String text ? json(text, limits) : JsonOut.text(plain);
        } else if (type instanceof ColumnType.BitString bits && !bits.varying() && bits.length() != null) {
            return bits(bits, bits.length(), plain, limits);
        } else if (type == Simple.BOOLEAN && plain instanceof Long number && (number == 0 || number == 1)) {
            return number == 1;
        } else if (type instanceof ColumnType.Binary && plain instanceof List<?> fixed) {
            return Bytes.adopt(Plain.octets(fixed));
        } else if (type == Simple.UUID && plain instanceof List<?> fixed && fixed.size() == 16) {
            ByteBuffer halves = ByteBuffer.wrap(Plain.octets(fixed));
            return new UUID(halves.getLong(), halves.getLong());
        } else if (type instanceof ColumnType.ListOf list) {
            return Plain.mapElements(Plain.array(plain), element -> parse(list.element(), element, limits));
        } else if (type instanceof ColumnType.MapOf || type instanceof ColumnType.Struct) {
            return Plain.mapValues(
                    Plain.object(plain), (name, member) -> parse(Values.memberType(type, name), member, limits));
        }
        return Values.parse(type, plain, limits);
    }

    /** Whether {@link #parse} gives this value back from its spelling. */
    public static boolean readsBack(ColumnType type, Object value, Json json) {
        if (isUsual(type, value)) {
            return true;
        }
        try {
            Object plain = json.parse(JsonOut.plain(64).value(value).toBytes());
            return value.equals(parse(type, Objects.requireNonNull(plain), json.limits()));
        } catch (OpenCdcException notOfThatType) {
            return false;
        }
    }

    /** Spares nearly every value the trial. */
    private static boolean isUsual(ColumnType type, Object value) {
        if (value instanceof String text) {
            return type == Simple.JSON ? isJsonText(text) : Values.classOf(type) == String.class;
        } else if (value instanceof BigDecimal) {
            return type instanceof ColumnType.Decimal && Values.fit(type, value).equals(value);
        } else if (type instanceof ColumnType.ListOf list && value instanceof List<?> elements) {
            return elements.stream().allMatch(element -> element == null || isUsual(list.element(), element));
        }
        return value.getClass() == Values.classOf(type)
                && !(value instanceof Bits)
                && !(value instanceof BigInteger big && big.signum() < 0);
    }

    /** Go's {@code big.Rat}. A reduced decimal has as many places as its denominator has twos, or fives. */
    private static BigDecimal fraction(String text, Limits limits) {
        if (FRACTION.matcher(text).matches()) {
            int slash = text.indexOf('/');
            limits.checkDecimalLength(Math.max(slash, text.length() - slash));
            BigInteger numerator = NumberInput.parseBigInteger(text.substring(0, slash), true);
            BigInteger denominator = NumberInput.parseBigInteger(text.substring(slash + 1), true);
            int twos = denominator.getLowestSetBit();
            int scale = Math.max(twos, (int) Math.ceil((denominator.bitLength() - twos - 1) / BITS_OF_FIVE));
            limits.checkDecimal(BigDecimal.valueOf(1, scale));
            BigInteger[] division =
                    numerator.multiply(BigInteger.TEN.pow(scale)).divideAndRemainder(denominator);
            if (division[1].signum() == 0) {
                return limits.checkDecimal(new BigDecimal(division[0], scale));
            }
        }
        throw OpenCdcException.expected("a decimal, or a fraction that is exactly one", text);
    }

    /** Go's {@code time.Duration}. A number for a date or a timestamp has no unit that we could know. */
    private static Object length(ColumnType type, long nanos) {
        Class<?> wanted = Values.classOf(type);
        if (wanted == Duration.class) {
            return Duration.ofNanos(nanos);
        } else if (wanted == LocalTime.class && nanos >= 0 && nanos <= NANOS_OF_DAY) {
            return nanos == NANOS_OF_DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay(nanos);
        } else if (wanted == Interval.class && nanos % 1000 == 0) {
            return new Interval(0, 0, nanos / 1000);
        }
        throw OpenCdcException.expected("a date or time as ISO 8601 text", nanos);
    }

    private static Object time(ColumnType type, String text, Limits limits) {
        Class<?> wanted = Values.classOf(type);
        try {
            if ((wanted == LocalDate.class || wanted == LocalDateTime.class) && hasOffset(text)) {
                return wanted == LocalDate.class ? midnight(text) : wallClock(text);
            }
            return Values.parse(type, text, limits);
        } catch (OpenCdcException e) {
            if (NO_DATE.matcher(text).matches()) {
                return text;
            }
            throw e;
        }
    }

    /** Go's {@code time.Time} always has one: {@code Z} or {@code +05:30}. */
    private static boolean hasOffset(String text) {
        int sign = text.length() - 6;
        return sign >= 14 && (text.endsWith("Z") || text.charAt(sign) == '+' || text.charAt(sign) == '-');
    }

    private static LocalDateTime withoutOffset(String text) {
        return TimeParser.timestamp(text.substring(0, text.length() - (text.endsWith("Z") ? 1 : 6)));
    }

    private static LocalDateTime inUtc(String text) {
        try {
            return LocalDateTime.ofInstant(TimeParser.instant(text), ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw OpenCdcException.expected("a timestamp within the range of dates", text);
        }
    }

    /** Only one of the clock as written and the clock in UTC can show midnight, unless they are the same. */
    private static LocalDate midnight(String text) {
        return Stream.of(withoutOffset(text), inUtc(text))
                .filter(clock -> clock.toLocalTime().equals(LocalTime.MIDNIGHT))
                .findFirst()
                .orElseThrow(() -> OpenCdcException.expected("a date, or a timestamp at midnight", text))
                .toLocalDate();
    }

    private static LocalDateTime wallClock(String text) {
        LocalDateTime written = withoutOffset(text);
        if (!text.endsWith("Z") && !written.equals(inUtc(text))) {
            throw new OpenCdcException(
                    Kind.MALFORMED,
                    "the column has no zone, so " + OpenCdcException.excerpt(text)
                            + " may mean the clock as written or the clock in UTC; run the connector in UTC");
        }
        return written;
    }

    /** JSON text, or its bytes in base64. Base64 of JSON never starts as JSON does. */
    private static String json(String text, Limits limits) {
        if (isJsonText(text)) {
            return text;
        }
        try {
            Bytes bytes = Bytes.ofBase64(text);
            Json.within(limits).read(bytes.toByteArray(), JsonParser::skipChildren);
            return bytes.toUtf8();
        } catch (OpenCdcException e) {
            throw e.kind() == Kind.LIMIT ? e : OpenCdcException.expected("JSON text, or its bytes in base64", text);
        }
    }

    private static boolean isJsonText(String text) {
        return text.startsWith("{") || JSON_START.matcher(text).lookingAt();
    }

    /** Digits, or a big-endian number as fixed bytes or in base64. */
    private static Object bits(ColumnType type, int length, Object plain, Limits limits) {
        if (plain instanceof String text && text.chars().allMatch(c -> c == '0' || c == '1')) {
            if (!text.isEmpty() && text.length() % 4 == 0 && 6L * text.length() <= length) {
                throw OpenCdcException.expected(length + " bits, since these few may be base64 too", text);
            }
        } else if (plain instanceof String || plain instanceof List) {
            BigInteger number = new BigInteger(
                    1, plain instanceof String text ? Base64Text.decode(text) : Plain.octets(Plain.array(plain)));
            if (number.bitLength() > length) {
                throw Plain.unexpected("at most " + length + " bits", plain);
            }
            return Bits.of(number, length);
        }
        return Values.parse(type, plain, limits);
    }
}
