package dev.opencdc4j.internal.text;

import dev.opencdc4j.error.OpenCdcException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.function.Function;

/**
 * Reads what {@link Times} writes, also with a space for the {@code T} and with any offset for the {@code Z}. The
 * JDK's formatters know neither 24:00 nor 838 hours, and would be the slowest part of reading an event.
 */
public final class TimeParser {
    private static final int[] NANOS_PER_UNIT = {
        0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
    };

    private final String text;
    private int at;

    private TimeParser(String text) {
        this.text = text;
    }

    public static LocalDate date(String text) {
        return parse(text, "a date such as 2024-02-29", LocalDate.MIN, LocalDate.MAX, TimeParser::readDate);
    }

    public static LocalDateTime timestamp(String text) {
        return parse(
                text,
                "a timestamp without a zone, such as 2024-02-29T13:14:15.5",
                LocalDateTime.MIN,
                LocalDateTime.MAX,
                TimeParser::readTimestamp);
    }

    public static Instant instant(String text) {
        return parse(
                text,
                "a timestamp with an offset, such as 2024-02-29T13:14:15.5Z",
                Instant.MIN,
                Instant.MAX,
                in -> Times.instant(in.readTimestamp(), in.readOffset()));
    }

    public static LocalTime time(String text) {
        return parse(text, "a time of day such as 13:14:15.5", TimeParser::readTimeOrEndOfDay);
    }

    /** The time in UTC. */
    public static OffsetTime offsetTime(String text) {
        return parse(text, "a time with an offset, such as 13:14:15.5Z", in -> {
            LocalTime time = in.readTimeOrEndOfDay();
            return offsetTime(time, in.readOffset());
        });
    }

    /** The time in UTC, where {@link LocalTime#MAX} means 24:00. */
    public static OffsetTime offsetTime(LocalTime time, ZoneOffset offset) {
        if (!time.equals(LocalTime.MAX)) {
            return Times.inUtc(time.atOffset(offset));
        }
        return offset.getTotalSeconds() == 0 ? OffsetTime.MAX : Times.inUtc(LocalTime.MIDNIGHT.atOffset(offset));
    }

    public static Duration duration(String text) {
        return parse(text, "a length of time such as -838:59:59.5", in -> {
            boolean negative = in.skip('-');
            Duration hours = Duration.ofHours(in.digits(1, 15));
            Duration length = hours.plusNanos(in.readTimeAfter(0).toNanoOfDay());
            return negative ? length.negated() : length;
        });
    }

    private static <T> T parse(String text, String expected, T min, T max, Function<TimeParser, T> reader) {
        return text.equals(Times.INFINITY)
                ? max
                : text.equals(Times.MINUS_INFINITY) ? min : parse(text, expected, reader);
    }

    private static <T> T parse(String text, String expected, Function<TimeParser, T> reader) {
        TimeParser in = new TimeParser(text);
        try {
            T value = reader.apply(in);
            in.require(in.at == text.length());
            return value;
        } catch (DateTimeException e) {
            throw OpenCdcException.expected(expected, text);
        }
    }

    private LocalDate readDate() {
        int sign = !skip('+') && skip('-') ? -1 : 1;
        return LocalDate.of(sign * (int) digits(4, 9), pairAfter('-'), pairAfter('-'));
    }

    private LocalDateTime readTimestamp() {
        LocalDate date = readDate();
        require(skip('T') || skip(' '));
        return date.atTime(readTimeAfter((int) digits(2, 2)));
    }

    private LocalTime readTimeOrEndOfDay() {
        int hour = (int) digits(2, 2);
        if (hour != 24) {
            return readTimeAfter(hour);
        }
        require(readTimeAfter(0).equals(LocalTime.MIDNIGHT));
        return LocalTime.MAX;
    }

    private LocalTime readTimeAfter(int hour) {
        int minute = pairAfter(':');
        int second = skip(':') ? (int) digits(2, 2) : 0;
        int nanos = 0;
        if (skip('.')) {
            int start = at;
            nanos = (int) digits(1, 9) * NANOS_PER_UNIT[at - start];
        }
        return LocalTime.of(hour, minute, second, nanos);
    }

    private ZoneOffset readOffset() {
        if (skip('Z')) {
            return ZoneOffset.UTC;
        }
        ZoneOffset offset = ZoneOffset.of(text.substring(at));
        at = text.length();
        return offset;
    }

    private int pairAfter(char mark) {
        require(skip(mark));
        return (int) digits(2, 2);
    }

    private long digits(int fewest, int most) {
        int start = at;
        int end = Math.min(text.length(), start + most);
        long value = 0;
        for (char digit; at < end && (digit = text.charAt(at)) >= '0' && digit <= '9'; at++) {
            value = value * 10 + digit - '0';
        }
        require(at - start >= fewest);
        return value;
    }

    private boolean skip(char mark) {
        boolean found = at < text.length() && text.charAt(at) == mark;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("unexpected text at " + at);
        }
    }
}
