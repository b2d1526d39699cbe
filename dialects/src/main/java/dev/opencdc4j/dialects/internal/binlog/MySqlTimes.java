package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.value.Spelling;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetTime;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Dates and times as MySQL prints them. One with a zero month or day is no date, and stays text. */
final class MySqlTimes {
    private static final Pattern NO_DATE = Pattern.compile(
            "(\\d{4}-(?:00-\\d\\d|\\d\\d-00))(?:[ T](\\d\\d:\\d\\d:\\d\\d)(?:(\\.\\d*[1-9])0*|\\.0+)?Z?)?");
    private static final int END_OF_SECONDS = "2024-02-29 13:14:15".length();

    private MySqlTimes() {}

    static Object date(String text) {
        Object noDate = noDate(text, "");
        return noDate != null ? noDate : TimeParser.date(text);
    }

    static Object datetime(JsonParser parser) {
        LocalDateTime usual = usualClock(parser);
        if (usual != null) {
            return usual;
        }
        String text = MySqlValues.text(parser);
        Object noDate = noDate(text, "");
        return noDate != null ? noDate : TimeParser.timestamp(text);
    }

    /** Flink, which writes these dialects too, adds a {@code Z}. */
    static Object timestamp(JsonParser parser, Zone zone) {
        LocalDateTime usual = usualClock(parser);
        if (usual != null) {
            return zone.momentOf(usual);
        }
        String text = MySqlValues.text(parser);
        Object noDate = noDate(text, "Z");
        if (noDate != null) {
            return noDate;
        }
        boolean absolute = text.endsWith("Z")
                || text.endsWith("infinity")
                || text.indexOf('+', END_OF_SECONDS) > 0
                || text.indexOf('-', END_OF_SECONDS) > 0;
        return absolute ? TimeParser.instant(text) : zone.momentOf(TimeParser.timestamp(text));
    }

    /** Reads MySQL's own layout without making a string; null for all else, which the general parser judges. */
    private static @Nullable LocalDateTime usualClock(JsonParser parser) {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            return null;
        }
        char[] text = parser.getStringCharacters();
        int at = parser.getStringOffset();
        int places = parser.getStringLength() - END_OF_SECONDS - 1;
        if ((places != -1 && (places < 1 || places > 6 || text[at + END_OF_SECONDS] != '.'))
                || text[at + 4] != '-'
                || text[at + 7] != '-'
                || text[at + 10] != ' '
                || text[at + 13] != ':'
                || text[at + 16] != ':') {
            return null;
        }
        int year = digits(text, at, 4);
        int nanos = digits(text, at + END_OF_SECONDS + 1, places);
        for (int place = places; place < 9 && nanos > 0; place++) {
            nanos *= 10;
        }
        try {
            return year < 0
                    ? null
                    : LocalDateTime.of(
                            year,
                            digits(text, at + 5, 2),
                            digits(text, at + 8, 2),
                            digits(text, at + 11, 2),
                            digits(text, at + 14, 2),
                            digits(text, at + 17, 2),
                            nanos);
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    /** Their value, or -1 if one is no digit. */
    private static int digits(char[] text, int start, int count) {
        int value = 0;
        for (int at = start; at < start + count; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return -1;
            }
            value = 10 * value + text[at] - '0';
        }
        return value;
    }

    /** The text in the spelling of real timestamps, or null if it may be a date. */
    private static @Nullable String noDate(String text, String zone) {
        if (!text.startsWith("00", 5) && !text.startsWith("00", 8)) {
            return null;
        }
        Matcher parts = NO_DATE.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        return parts.group(2) == null
                ? parts.group(1)
                : parts.group(1) + 'T' + parts.group(2) + Objects.requireNonNullElse(parts.group(3), "") + zone;
    }

    /** With a space for the {@code T}, without a zone, and with at least the type's digits after the second. */
    static String print(Temporal type, Object value, Zone zone) {
        boolean finite = !value.equals(Instant.MIN) && !value.equals(Instant.MAX);
        String text = Spelling.of(value instanceof Instant moment && finite ? zone.clockAt(moment) : value);
        if (text.indexOf(':') < 0 || value instanceof OffsetTime) {
            return text;
        }
        text = (text.endsWith("Z") ? text.substring(0, text.length() - 1) : text).replace('T', ' ');
        int point = text.indexOf('.');
        int missing = type.precision() - (point < 0 ? 0 : text.length() - point - 1);
        return missing <= 0 ? text : text + (point < 0 ? "." : "") + "0".repeat(missing);
    }
}
