package dev.opencdc4j.value;

import dev.opencdc4j.error.OpenCdcException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * PostgreSQL's interval. Its three parts are signed separately and never carry into each other.
 *
 * @param months the years and months
 * @param days the days
 * @param micros the time, in microseconds
 */
public record Interval(int months, int days, long micros) {
    private static final long MINUTE = 60_000_000L;
    private static final long HOUR = 60 * MINUTE;
    private static final Pattern ISO =
            Pattern.compile("P(?=.)(?:(#)Y)?(?:(#)M)?(?:(#)D)?(?:T(?=.)(?:(#)H)?(?:(#)M)?(?:(#(?:\\.\\d{1,9})?)S)?)?"
                    .replace("#", "-?\\d{1,19}"));

    /** Reads ISO 8601 with a sign on each part, such as {@code P1Y2M-3DT4H5M6.789S}. */
    public static Interval parse(String text) {
        Matcher parts = ISO.matcher(text);
        try {
            if (parts.matches()) {
                return new Interval(
                        part(parts, 1, 12).add(part(parts, 2, 1)).intValueExact(),
                        part(parts, 3, 1).intValueExact(),
                        part(parts, 4, HOUR)
                                .add(part(parts, 5, MINUTE))
                                .add(part(parts, 6, 1_000_000))
                                .longValueExact());
            }
        } catch (ArithmeticException e) {
            // Too large or too fine for an interval: reported below.
        }
        throw OpenCdcException.expected("an ISO 8601 interval such as P1Y2M3DT4H5M6.789S", text);
    }

    private static BigDecimal part(Matcher parts, int group, long unit) {
        String digits = parts.group(group);
        return digits == null ? BigDecimal.ZERO : new BigDecimal(digits).multiply(BigDecimal.valueOf(unit));
    }

    /** The months and days. */
    public Period period() {
        return Period.of(months / 12, months % 12, days);
    }

    /** The time. */
    public Duration duration() {
        return Duration.of(micros, ChronoUnit.MICROS);
    }

    /** ISO 8601 as PostgreSQL prints it. */
    @Override
    public String toString() {
        String date = unit(months / 12, "Y") + unit(months % 12, "M") + unit(days, "D");
        if (micros == 0) {
            return date.isEmpty() ? "PT0S" : "P" + date;
        }
        String seconds = micros % MINUTE == 0
                ? ""
                : BigDecimal.valueOf(micros % MINUTE, 6).stripTrailingZeros().toPlainString() + "S";
        return "P" + date + "T" + unit(micros / HOUR, "H") + unit(micros % HOUR / MINUTE, "M") + seconds;
    }

    private static String unit(long amount, String letter) {
        return amount == 0 ? "" : amount + letter;
    }
}
