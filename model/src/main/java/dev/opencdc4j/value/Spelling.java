package dev.opencdc4j.value;

import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.internal.text.Times;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;

/** The one exact text of each single value, as OpenCDC JSON and catalog JSON carry it. */
public final class Spelling {
    private Spelling() {}

    /** The text of a value that is not a list or a map: {@code 19.90}, {@code 2024-02-29T13:14:15.12}, base64. */
    public static String of(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof LocalDateTime timestamp) {
            return Times.spell(timestamp);
        } else if (value instanceof Instant instant) {
            return Times.spell(instant);
        } else if (value instanceof LocalDate date) {
            return Times.spell(date);
        } else if (value instanceof LocalTime time) {
            return Times.spell(time);
        } else if (value instanceof OffsetTime time) {
            return Times.spell(time);
        } else if (value instanceof Duration duration) {
            return Times.spell(duration);
        } else if (value instanceof Double number) {
            return Numbers.shortest(number.doubleValue());
        } else if (value instanceof Float number) {
            return Numbers.shortest(number.floatValue());
        }
        return value.toString();
    }
}
