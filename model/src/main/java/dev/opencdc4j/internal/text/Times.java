package dev.opencdc4j.internal.text;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Writes dates and times in ISO 8601: seconds always, no trailing zeros in the fraction. The MIN and MAX of a date or
 * timestamp are the infinities, and the MAX of a time is 24:00. {@link TimeParser} reads them.
 */
public final class Times {
    static final String INFINITY = "infinity";
    static final String MINUS_INFINITY = "-infinity";

    private Times() {}

    public static String spell(LocalDate date) {
        String infinity = infinity(date, LocalDate.MIN, LocalDate.MAX);
        return infinity != null ? infinity : date.toString();
    }

    public static String spell(LocalDateTime timestamp) {
        String infinity = infinity(timestamp, LocalDateTime.MIN, LocalDateTime.MAX);
        return infinity != null ? infinity : timestamp(timestamp, 0).toString();
    }

    public static String spell(Instant instant) {
        return spell(instant, 0);
    }

    /** In UTC, with at least {@code fractionDigits} digits after the second. */
    public static String spell(Instant instant, int fractionDigits) {
        String infinity = infinity(instant, Instant.MIN, Instant.MAX);
        if (infinity != null) {
            return infinity;
        }
        LocalDateTime utc = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
        return timestamp(utc, fractionDigits).append('Z').toString();
    }

    public static String spell(LocalTime time) {
        return time.equals(LocalTime.MAX)
                ? "24:00:00"
                : clock(new StringBuilder(), time.toSecondOfDay(), time.getNano(), 0)
                        .toString();
    }

    /** In UTC. */
    public static String spell(OffsetTime time) {
        return spell(time.equals(OffsetTime.MAX) ? LocalTime.MAX : inUtc(time).toLocalTime()) + "Z";
    }

    /** As MySQL prints a TIME: {@code -838:59:59.5}. */
    public static String spell(Duration duration) {
        Duration length = duration.abs();
        return clock(new StringBuilder(duration.isNegative() ? "-" : ""), length.getSeconds(), length.getNano(), 0)
                .toString();
    }

    /**
     * The instant of a local time. {@code Instant} reaches a year further than any date does, which nothing can spell.
     *
     * @throws java.time.DateTimeException if it has no date in UTC
     */
    public static Instant instant(LocalDateTime local, ZoneOffset offset) {
        return local.minusSeconds(offset.getTotalSeconds()).toInstant(ZoneOffset.UTC);
    }

    /** The same time in UTC; 24:00 stays as it is. */
    public static OffsetTime inUtc(OffsetTime time) {
        return time.equals(OffsetTime.MAX) ? time : time.withOffsetSameInstant(ZoneOffset.UTC);
    }

    private static @Nullable String infinity(Object value, Object min, Object max) {
        return value.equals(max) ? INFINITY : value.equals(min) ? MINUS_INFINITY : null;
    }

    private static StringBuilder timestamp(LocalDateTime timestamp, int fractionDigits) {
        StringBuilder text = new StringBuilder(32);
        if (timestamp.getYear() >= 1000 && timestamp.getYear() <= 9999) {
            twoDigits(text.append(timestamp.getYear()).append('-'), timestamp.getMonthValue());
            twoDigits(text.append('-'), timestamp.getDayOfMonth());
        } else {
            text.append(timestamp.toLocalDate());
        }
        text.append('T');
        return clock(text, timestamp.toLocalTime().toSecondOfDay(), timestamp.getNano(), fractionDigits);
    }

    private static StringBuilder clock(StringBuilder text, long seconds, int nanos, int fractionDigits) {
        twoDigits(text, seconds / 3600).append(':');
        twoDigits(text, seconds / 60 % 60).append(':');
        twoDigits(text, seconds % 60);
        if (nanos > 0 || fractionDigits > 0) {
            int point = text.length();
            text.append(1_000_000_000 + nanos).setCharAt(point, '.');
            while (text.length() > point + 1 + fractionDigits && text.charAt(text.length() - 1) == '0') {
                text.setLength(text.length() - 1);
            }
        }
        return text;
    }

    private static StringBuilder twoDigits(StringBuilder text, long value) {
        return value > 99
                ? text.append(value)
                : text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
    }
}
