package dev.opencdc4j.value;

import dev.opencdc4j.error.OpenCdcException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A spatial value, in the form that every geometry library reads.
 *
 * @param wkb the shape as Well-Known Binary
 * @param srid its spatial reference system, if it has one
 */
public record Geometry(Bytes wkb, @Nullable Integer srid) {
    private static final Pattern TEXT = Pattern.compile("(?:SRID=(-?\\d{1,9});)?(.+)", Pattern.DOTALL);

    /** Reads what {@link #toString()} writes. */
    public static Geometry parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw OpenCdcException.expected("a geometry as Well-Known Text", text);
        }
        String shape = parts.group(2);
        boolean hex = shape.length() % 2 == 0 && shape.chars().allMatch(HexFormat::isHexDigit);
        return new Geometry(
                Bytes.adopt(hex ? HexFormat.of().parseHex(shape) : WellKnownText.toBinary(shape)),
                parts.group(1) == null ? null : Integer.valueOf(parts.group(1)));
    }

    /**
     * Well-Known Text, after {@code SRID=n;} if there is one. What that text would not give back byte for byte, such
     * as a curve or a third dimension, is the binary form in hexadecimal, as PostGIS prints it.
     */
    @Override
    public String toString() {
        byte[] bytes = wkb.toByteArray();
        String shape = WellKnownText.of(bytes)
                .orElseGet(() -> HexFormat.of().withUpperCase().formatHex(bytes));
        return srid == null ? shape : "SRID=" + srid + ";" + shape;
    }
}
