package dev.opencdc4j.error;

import dev.opencdc4j.error.OpenCdcException.Kind;
import java.math.BigDecimal;

/**
 * How much input is too much. Each limit has a setting.
 *
 * @param messageBytes the size of a message's key or value
 * @param depth the nesting of objects and arrays
 * @param columns the columns of a row
 * @param decimalDigits a decimal's digits before the point
 * @param decimalScale a decimal's digits after the point
 */
public record Limits(int messageBytes, int depth, int columns, int decimalDigits, int decimalScale) {
    public static final String MESSAGE_BYTES = "opencdc.max.message.bytes";
    public static final String DEPTH = "opencdc.max.depth";
    public static final String COLUMNS = "opencdc.max.columns";
    public static final String DECIMAL_DIGITS = "opencdc.max.decimal.digits";
    public static final String DECIMAL_SCALE = "opencdc.max.decimal.scale";

    /** 64 MiB, 256 levels, 4,096 columns, and the range of PostgreSQL's numeric. */
    public static final Limits DEFAULT = new Limits(64 << 20, 256, 4096, 131_072, 16_383);

    /** The refusal of something past the limit that {@code setting} sets. */
    public static OpenCdcException exceeded(String what, int limit, String setting) {
        return new OpenCdcException(
                Kind.LIMIT, what + " is past the limit of " + limit + "; the setting " + setting + " raises it");
    }

    public void checkMessage(long bytes) {
        if (bytes > messageBytes) {
            throw exceeded("the message's size in bytes", messageBytes, MESSAGE_BYTES);
        }
    }

    public void checkDepth(int levels) {
        if (levels > depth) {
            throw exceeded("the nesting", depth, DEPTH);
        }
    }

    public void checkColumns(int count) {
        if (count > columns) {
            throw exceeded("the number of columns", columns, COLUMNS);
        }
    }

    /** The most characters that a decimal within the limits needs, with sign, point and exponent. */
    public int decimalLength() {
        return (int) Math.min(Integer.MAX_VALUE, 16L + decimalDigits + decimalScale);
    }

    /** Refuses a decimal by the length of its digits, before the work of reading them. */
    public void checkDecimalLength(long characters) {
        if (characters > decimalLength()) {
            throw exceeded("the number of digits", decimalDigits, DECIMAL_DIGITS);
        }
    }

    public BigDecimal checkDecimal(BigDecimal value) {
        if (value.scale() > decimalScale) {
            throw exceeded("the number of digits after the point", decimalScale, DECIMAL_SCALE);
        }
        if ((long) value.precision() - value.scale() > decimalDigits) {
            throw exceeded("the number of digits", decimalDigits, DECIMAL_DIGITS);
        }
        return value;
    }
}
