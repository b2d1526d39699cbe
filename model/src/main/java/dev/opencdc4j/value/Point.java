package dev.opencdc4j.value;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.text.Numbers;

/**
 * PostgreSQL's own point type.
 *
 * @param x the first coordinate
 * @param y the second
 */
public record Point(double x, double y) {
    /** Reads {@code (x,y)}. */
    public static Point parse(String text) {
        int comma = text.indexOf(',');
        if (!text.startsWith("(") || !text.endsWith(")") || comma < 0) {
            throw OpenCdcException.expected("a point such as (1.5,-2)", text);
        }
        return new Point(
                Numbers.parseDouble(text.substring(1, comma).strip()),
                Numbers.parseDouble(text.substring(comma + 1, text.length() - 1).strip()));
    }

    /** {@code (x,y)}, as PostgreSQL prints it. */
    @Override
    public String toString() {
        return "(" + Numbers.shortest(x) + "," + Numbers.shortest(y) + ")";
    }
}
