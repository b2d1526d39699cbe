package dev.opencdc4j.internal.text;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;
import tools.jackson.core.io.NumberOutput;

/** Numbers to text and back, exactly. */
public final class Numbers {

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,9})?");

    private Numbers() {}

    /** Whether the text is a number as JSON has them, without an exponent. Nearly all are, which spares a pattern. */
    public static boolean isPlain(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = digitsEnd(text, start);
        if (point == start || (text.charAt(start) == '0' && point > start + 1)) {
            return false;
        }
        return point == text.length()
                || (text.charAt(point) == '.'
                        && point + 1 < text.length()
                        && digitsEnd(text, point + 1) == text.length());
    }

    private static int digitsEnd(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    /** The fewest digits that read back as {@code value}, laid out as Go's JSON encoder does; or NaN or Infinity. */
    public static String shortest(double value) {
        return Double.isFinite(value)
                ? layOut(NumberOutput.toString(value, true), fewer -> fewer.doubleValue() == value)
                : Double.toString(value);
    }

    public static String shortest(float value) {
        return Float.isFinite(value)
                ? layOut(NumberOutput.toString(value, true), fewer -> fewer.floatValue() == value)
                : Float.toString(value);
    }

    /** Jackson's writer has the shortest digits on every JDK, but in Java's layout, which has at least two. */
    private static String layOut(String java, Predicate<BigDecimal> readsBack) {
        if (java.indexOf('E') < 0) {
            return java.endsWith(".0") ? java.substring(0, java.length() - 2) : java;
        }
        BigDecimal number = new BigDecimal(java).stripTrailingZeros();
        if (number.precision() == 2 && readsBack.test(number.round(new MathContext(1)))) {
            number = number.round(new MathContext(1));
        }
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= -6 && exponent < 21) {
            return number.toPlainString();
        }
        return number.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    /** Whether the text is {@code NaN}, {@code Infinity} or {@code -Infinity}. */
    public static boolean isNonFinite(String text) {
        return text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
    }

    public static double parseDouble(String text) {
        double value = isNonFinite(text) ? Double.parseDouble(text) : NumberInput.parseDouble(checked(text), true);
        return inRange(value, text, "a double");
    }

    public static float parseFloat(String text) {
        float value = isNonFinite(text) ? Float.parseFloat(text) : NumberInput.parseFloat(checked(text), true);
        return (float) inRange(value, text, "a float");
    }

    private static double inRange(double value, String text, String type) {
        if (Double.isInfinite(value) && !isNonFinite(text)) {
            throw OpenCdcException.expected("a number within the range of " + type, text);
        }
        return value;
    }

    public static BigDecimal parseDecimal(String text, Limits limits) {
        limits.checkDecimalLength(text.length());
        return limits.checkDecimal(NumberInput.parseBigDecimal(checked(text), true));
    }

    /** The JDK's parsers also take hexadecimal, suffixes and the digits of other scripts. */
    private static String checked(String text) {
        if (!isPlain(text) && !DECIMAL.matcher(text).matches()) {
            throw OpenCdcException.expected("a number", text);
        }
        return text;
    }
}
