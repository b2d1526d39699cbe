package dev.opencdc4j.value;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.text.Numbers;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * A JSON number that is not a plain integer and whose type nothing declares. It keeps its digits, so {@code 19.90}
 * and {@code 1E3} are written back as they came.
 *
 * @param text the number as it stood in the JSON
 */
public record JsonNumber(String text) {
    private static final Pattern GRAMMAR = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][+-]?\\d++)?");

    public JsonNumber {
        if (!Numbers.isPlain(text) && !GRAMMAR.matcher(text).matches()) {
            throw OpenCdcException.expected("a JSON number", text);
        }
    }

    public BigDecimal toBigDecimal() {
        return Numbers.parseDecimal(text, Limits.DEFAULT);
    }

    /** The nearest double. */
    public double toDouble() {
        return Double.parseDouble(text);
    }

    @Override
    public String toString() {
        return text;
    }
}
