package dev.opencdc4j.dialects.internal.connect;

import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT32;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT64;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT8;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.STRING;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Field;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.internal.text.Times;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.Spelling;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The encodings of {@code time.precision.mode=structured}: structs of calendar fields. */
final class StructuredTimes {
    private static final List<Field> DAY =
            List.of(INT32.optional("year"), INT8.optional("month"), INT8.optional("day"));
    private static final List<Field> CLOCK =
            List.of(INT8.optional("hour"), INT8.optional("minute"), INT8.optional("second"), INT32.optional("nanos"));
    private static final List<Field> OFFSET = List.of(INT32.optional("offsetSeconds"));
    private static final List<Field> SPECIAL = List.of(STRING.optional("specialValue"));
    private static final List<Field> PRECISION = List.of(INT32.optional("precision"));

    static final ConnectSchema DATE = struct(Logical.STRUCTURED_DATE, List.of(DAY, SPECIAL));
    static final ConnectSchema TIME = struct(Logical.STRUCTURED_TIME, List.of(CLOCK, PRECISION));
    static final ConnectSchema TIMESTAMP =
            struct(Logical.STRUCTURED_TIMESTAMP, List.of(DAY, CLOCK, SPECIAL, PRECISION));
    static final ConnectSchema ZONED_TIME = struct(Logical.STRUCTURED_ZONED_TIME, List.of(CLOCK, OFFSET, PRECISION));
    static final ConnectSchema ZONED_TIMESTAMP = struct(
            Logical.STRUCTURED_ZONED_TIMESTAMP,
            List.of(DAY, CLOCK, OFFSET, List.of(STRING.optional("zoneId")), SPECIAL, PRECISION));
    static final ConnectSchema DURATION = struct(
            Logical.STRUCTURED_DURATION,
            List.of(
                    Stream.of("years", "months", "days", "hours", "minutes")
                            .map(INT32::optional)
                            .toList(),
                    List.of(INT64.optional("seconds"), INT32.optional("nanos")),
                    PRECISION));

    private StructuredTimes() {}

    private static ConnectSchema struct(String name, List<List<Field>> groups) {
        return ConnectSchema.struct(name, groups.stream().flatMap(List::stream).toList());
    }

    static @Nullable Encoding named(String name, int digits, boolean durations) {
        return switch (name) {
            case Logical.STRUCTURED_DATE ->
                unbounded(DATE, digits, LocalDate.MIN, LocalDate.MAX, Parts::day, Parts::putDay);
            case Logical.STRUCTURED_TIMESTAMP ->
                unbounded(
                        TIMESTAMP, digits, LocalDateTime.MIN, LocalDateTime.MAX, Parts::timestamp, Parts::putTimestamp);
            case Logical.STRUCTURED_ZONED_TIMESTAMP ->
                unbounded(
                        ZONED_TIMESTAMP,
                        digits,
                        Instant.MIN,
                        Instant.MAX,
                        parts -> parts.timestamp() instanceof LocalDateTime local
                                ? Times.instant(local, parts.offset())
                                : parts.timestamp() + "Z",
                        (parts, instant) -> parts.put("offsetSeconds", 0)
                                .putText("zoneId", "Z")
                                .putTimestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)));
            case Logical.STRUCTURED_ZONED_TIME ->
                of(
                        ZONED_TIME,
                        digits,
                        parts -> TimeParser.offsetTime(parts.clock(), parts.offset()),
                        OffsetTime.class,
                        (parts, time) -> parts.put("offsetSeconds", 0).putClock(time.toLocalTime()));
            case Logical.STRUCTURED_DURATION ->
                durations
                        ? of(
                                DURATION,
                                digits,
                                parts -> parts.length().plusDays(parts.get("days")),
                                Duration.class,
                                (parts, length) -> parts.putLength(0, 0, length))
                        : of(
                                DURATION,
                                6,
                                Parts::interval,
                                Interval.class,
                                (parts, interval) ->
                                        parts.putLength(interval.months(), interval.days(), interval.duration()));
            default -> null;
        };
    }

    static Encoding time(int digits) {
        return of(TIME, digits, Parts::clock, LocalTime.class, Parts::putClock);
    }

    @SuppressWarnings("unchecked") // The class of a T.
    private static <T> Encoding unbounded(
            ConnectSchema schema,
            int digits,
            T min,
            T max,
            Function<Parts, Object> reader,
            BiConsumer<Parts, T> writer) {
        return of(
                schema,
                digits,
                parts -> switch (String.valueOf(parts.values.get("specialValue"))) {
                    case "POSITIVE_INFINITY" -> max;
                    case "NEGATIVE_INFINITY" -> min;
                    default -> reader.apply(parts);
                },
                (Class<T>) min.getClass(),
                (parts, value) -> {
                    if (value.equals(min) || value.equals(max)) {
                        parts.putText("specialValue", value.equals(max) ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
                    } else {
                        writer.accept(parts, value);
                    }
                });
    }

    private static <T> Encoding of(
            ConnectSchema schema,
            int digits,
            Function<Parts, Object> reader,
            Class<T> type,
            BiConsumer<Parts, T> writer) {
        return Encoding.of(
                Map.class,
                "an object of calendar fields",
                struct -> {
                    try {
                        return reader.apply(new Parts(Plain.object(struct)));
                    } catch (DateTimeException | ArithmeticException e) {
                        throw OpenCdcException.expected("a date or time that exists", JsonOut.text(struct));
                    }
                },
                type,
                value -> {
                    Parts parts = new Parts(new HashMap<>());
                    writer.accept(parts.put("precision", digits), value);
                    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
                    schema.fields().forEach(field -> struct.put(field.name(), parts.values.get(field.name())));
                    return struct;
                });
    }

    /** The fields of one struct. */
    private record Parts(Map<String, @Nullable Object> values) {
        int get(String name) {
            return Plain.member(values, name, Plain::int32);
        }

        /** A date, or the text of one of MySQL's with a zero part, which no Java type holds. */
        Object day() {
            return get("month") == 0 || get("day") == 0
                    ? String.format(Locale.ROOT, "%04d-%02d-%02d", get("year"), get("month"), get("day"))
                    : LocalDate.of(get("year"), get("month"), get("day"));
        }

        LocalTime clock() {
            return get("hour") == 24
                    ? LocalTime.MAX
                    : LocalTime.of(get("hour"), get("minute"), get("second"), get("nanos"));
        }

        Object timestamp() {
            return day() instanceof LocalDate date ? date.atTime(clock()) : day() + "T" + Spelling.of(clock());
        }

        ZoneOffset offset() {
            return ZoneOffset.ofTotalSeconds(get("offsetSeconds"));
        }

        Duration length() {
            return Duration.ofHours(get("hours"))
                    .plusMinutes(get("minutes"))
                    .plusSeconds(Plain.member(values, "seconds", Plain::integer))
                    .plusNanos(get("nanos"));
        }

        Interval interval() {
            return new Interval(
                    Math.toIntExact(12L * get("years") + get("months")),
                    get("days"),
                    length().dividedBy(Duration.ofNanos(1000)));
        }

        Parts put(String name, long number) {
            values.put(name, number);
            return this;
        }

        Parts putText(String name, String text) {
            values.put(name, text);
            return this;
        }

        void putDay(LocalDate date) {
            put("year", date.getYear()).put("month", date.getMonthValue()).put("day", date.getDayOfMonth());
        }

        void putClock(LocalTime time) {
            LocalTime shown = time.equals(LocalTime.MAX) ? LocalTime.MIDNIGHT : time;
            put("hour", time.equals(LocalTime.MAX) ? 24 : shown.getHour()).put("minute", shown.getMinute());
            put("second", shown.getSecond()).put("nanos", shown.getNano());
        }

        void putTimestamp(LocalDateTime timestamp) {
            putDay(timestamp.toLocalDate());
            putClock(timestamp.toLocalTime());
        }

        /** Every part of the time has the sign of the whole. */
        void putLength(int months, int days, Duration length) {
            Duration size = length.abs();
            long sign = length.isNegative() ? -1 : 1;
            put("years", months / 12).put("months", months % 12).put("days", days);
            put("hours", sign * size.toHours()).put("minutes", sign * size.toMinutesPart());
            put("seconds", sign * size.toSecondsPart()).put("nanos", sign * size.toNanosPart());
        }
    }
}
