package dev.opencdc4j.internal.text;

import dev.opencdc4j.error.OpenCdcException;
import java.util.Base64;

/** Standard, padded base64, as Go and Jackson read it. */
public final class Base64Text {
    private Base64Text() {}

    /** Line breaks are passed over. The JDK alone would take any text without padding, digits for one. */
    public static byte[] decode(String text) {
        String joined = text.indexOf('\n') < 0 ? text : text.replace("\n", "").replace("\r", "");
        try {
            if (joined.length() % 4 == 0) {
                return Base64.getDecoder().decode(joined);
            }
        } catch (IllegalArgumentException e) {
            // Reported below, in the same words as missing padding.
        }
        throw OpenCdcException.expected("padded base64", text);
    }
}
