package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.internal.text.Times;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.value.Interval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The encodings of dates and times as numbers and as text, with the values that stand for PostgreSQL's infinities. */
final class TimeEncodings {
    private static final long SECOND = 1_000_000_000;
    private static final long MILLI = 1_000_000;
    private static final long MICRO = 1_000;
    private static final long NANOS_PER_DAY = 86_400 * SECOND;
    private static final long MICROS_PER_DAY = NANOS_PER_DAY / MICRO;
    /** Debezium counts a month as 30.4375 days. */
    private static final long MICROS_PER_MONTH = 2_629_800_000_000L;

    private static final long INFINITE_DAY = 2_146_033_979;
    private static final long MINUS_INFINITE_DAY = -2_147_472_691;
    private static final long LAST_REAL_DAY = LocalDate.of(5_874_897, 12, 31).toEpochDay();
    private static final long INFINITE_MILLIS = 9_223_372_036_825_200_000L;
    private static final long MINUS_INFINITE_MILLIS = -9_223_372_036_832_400_000L;
    private static final LocalDateTime ISO_INFINITY = toTimestamp(INFINITE_MILLIS, MILLI);
    private static final LocalDateTime ISO_MINUS_INFINITY = toTimestamp(MINUS_INFINITE_MILLIS, MILLI);

    private TimeEncodings() {}

    /** The encoding that a schema's name stands for, or null. {@code durations}: a time may be past a day's ends. */
    static @Nullable Encoding named(String name, ColumnType column, boolean durations) {
        int digits = column instanceof ColumnType.Temporal temporal ? temporal.precision() : 0;
        return switch (name) {
            case Logical.DATE, Logical.CONNECT_DATE ->
                Encoding.ofInteger(TimeEncodings::date, LocalDate.class, TimeEncodings::days)
                        .exactWhen(date -> isOrdinary(((LocalDate) date).getYear()));
            case Logical.TIME, Logical.CONNECT_TIME -> time(MILLI, durations);
            case Logical.MICRO_TIME -> time(MICRO, durations);
            case Logical.NANO_TIME -> time(1, durations);
            case Logical.TIMESTAMP, Logical.CONNECT_TIMESTAMP -> timestamp(MILLI);
            case Logical.MICRO_TIMESTAMP -> timestamp(MICRO);
            case Logical.NANO_TIMESTAMP -> timestamp(1);
            case Logical.ZONED_TIMESTAMP ->
                Encoding.ofText(TimeParser::instant, Instant.class, instant -> Times.spell(instant, digits))
                        .alwaysExact();
            case Logical.ZONED_TIME -> Encoding.ofText(TimeParser::offsetTime, OffsetTime.class, Times::spell);
            case Logical.ISO_DATE ->
                Encoding.ofText(
                        TimeEncodings::dateFromIso,
                        LocalDate.class,
                        date -> LocalDate.ofEpochDay(finiteDays(date)) + "Z");
            case Logical.ISO_TIME ->
                ofDayTimes(
                        Encoding.ofText(
                                text -> TimeParser.time(withoutZ(text)),
                                LocalTime.class,
                                time -> Times.spell(time) + "Z"),
                        durations);
            case Logical.ISO_TIMESTAMP ->
                Encoding.ofText(TimeEncodings::fromIso, LocalDateTime.class, TimeEncodings::toIso);
            case Logical.MICRO_DURATION ->
                Encoding.ofInteger(micros -> new Interval(0, 0, micros), Interval.class, TimeEncodings::micros);
            case Logical.INTERVAL -> Encoding.ofText(Interval::parse, Interval.class, TimeEncodings::everyPart);
            case Logical.STRUCTURED_TIME -> ofDayTimes(StructuredTimes.time(digits), durations);
            default -> StructuredTimes.named(name, digits, durations);
        };
    }

    private static LocalDate date(long days) {
        if (Math.abs(days) <= LAST_REAL_DAY && days != Long.MIN_VALUE) {
            return LocalDate.ofEpochDay(days);
        } else if (days == INFINITE_DAY || days == MINUS_INFINITE_DAY) {
            return days > 0 ? LocalDate.MAX : LocalDate.MIN;
        }
        throw OpenCdcException.expected("a date as days since 1970", days);
    }

    private static long days(LocalDate date) {
        return Math.toIntExact(finiteDays(date));
    }

    private static long finiteDays(LocalDate date) {
        return date.equals(LocalDate.MAX)
                ? INFINITE_DAY
                : date.equals(LocalDate.MIN) ? MINUS_INFINITE_DAY : date.toEpochDay();
    }

    private static Encoding time(long unit, boolean durations) {
        long perSecond = SECOND / unit;
        if (durations) {
            return Encoding.ofInteger(
                    count -> Duration.ofSeconds(count / perSecond, count % perSecond * unit),
                    Duration.class,
                    duration -> unit == MILLI
                            ? Math.toIntExact(duration.toMillis())
                            : count(duration.getSeconds(), duration.getNano(), unit));
        }
        long day = NANOS_PER_DAY / unit;
        return Encoding.ofInteger(
                count -> {
                    if (count < 0 || count > day) {
                        throw OpenCdcException.expected("a time of day from 0 to " + day, count);
                    }
                    return count == day ? LocalTime.MAX : LocalTime.ofNanoOfDay(count * unit);
                },
                LocalTime.class,
                time -> time.equals(LocalTime.MAX) ? day : time.toNanoOfDay() / unit);
    }

    /** MySQL's TIME in an encoding that has only times of day. */
    private static Encoding ofDayTimes(Encoding times, boolean durations) {
        return !durations
                ? times
                : Encoding.of(
                        Object.class,
                        "a time",
                        wire -> times.decode(wire) instanceof LocalTime time && !time.equals(LocalTime.MAX)
                                ? Duration.ofNanos(time.toNanoOfDay())
                                : Duration.ofDays(1),
                        Duration.class,
                        length -> length.isNegative() || length.toDays() > 0
                                ? null
                                : times.encode(LocalTime.ofNanoOfDay(length.toNanos())));
    }

    private static Encoding timestamp(long unit) {
        return Encoding.ofInteger(
                        count -> count >= INFINITE_MILLIS
                                ? LocalDateTime.MAX
                                : count <= MINUS_INFINITE_MILLIS ? LocalDateTime.MIN : toTimestamp(count, unit),
                        LocalDateTime.class,
                        timestamp -> {
                            if (timestamp.equals(LocalDateTime.MAX)) {
                                return unit == MILLI ? INFINITE_MILLIS : Long.MAX_VALUE;
                            } else if (timestamp.equals(LocalDateTime.MIN)) {
                                return unit == MILLI ? MINUS_INFINITE_MILLIS : Long.MIN_VALUE;
                            }
                            return count(timestamp.toEpochSecond(ZoneOffset.UTC), timestamp.getNano(), unit);
                        })
                .exactWhen(value -> value instanceof LocalDateTime time
                        && unit > 1
                        && time.getNano() % unit == 0
                        && isOrdinary(time.getYear()));
    }

    /** Whether a year is far from all that stands for an infinity. */
    private static boolean isOrdinary(int year) {
        return Math.abs(year) < 100_000;
    }

    private static LocalDateTime toTimestamp(long count, long unit) {
        long perSecond = SECOND / unit;
        long seconds = Math.floorDiv(count, perSecond);
        return LocalDateTime.ofEpochSecond(seconds, (int) ((count - seconds * perSecond) * unit), ZoneOffset.UTC);
    }

    private static long count(long seconds, int nanos, long unit) {
        return Math.addExact(Math.multiplyExact(seconds, SECOND / unit), nanos / unit);
    }

    /** The isostring mode puts a Z on values that have no zone. */
    private static String withoutZ(String text) {
        return text.endsWith("Z") ? text.substring(0, text.length() - 1) : text;
    }

    /** An infinite default is spelt as Java's last or first date, unlike an infinite value. */
    private static LocalDate dateFromIso(String text) {
        return date(finiteDays(TimeParser.date(withoutZ(text))));
    }

    private static LocalDateTime fromIso(String text) {
        LocalDateTime timestamp = TimeParser.timestamp(withoutZ(text));
        return timestamp.equals(ISO_INFINITY)
                ? LocalDateTime.MAX
                : timestamp.equals(ISO_MINUS_INFINITY) ? LocalDateTime.MIN : timestamp;
    }

    private static String toIso(LocalDateTime timestamp) {
        return Times.spell(
                        timestamp.equals(LocalDateTime.MAX)
                                ? ISO_INFINITY
                                : timestamp.equals(LocalDateTime.MIN) ? ISO_MINUS_INFINITY : timestamp)
                + "Z";
    }

    private static long micros(Interval interval) {
        return Math.addExact(
                Math.addExact(
                        Math.multiplyExact(interval.months(), MICROS_PER_MONTH),
                        Math.multiplyExact(interval.days(), MICROS_PER_DAY)),
                interval.micros());
    }

    private static String everyPart(Interval interval) {
        long minutes = interval.micros() / 60_000_000;
        String seconds = BigDecimal.valueOf(interval.micros() % 60_000_000, 6)
                .stripTrailingZeros()
                .toPlainString();
        return "P" + interval.months() / 12 + "Y" + interval.months() % 12 + "M" + interval.days() + "DT" + minutes / 60
                + "H" + minutes % 60 + "M" + seconds + "S";
    }
}
