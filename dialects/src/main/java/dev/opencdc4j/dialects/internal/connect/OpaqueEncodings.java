package dev.opencdc4j.dialects.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.value.Bytes;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** With include.unknown.datatypes, a type that Debezium does not know travels as the bytes of the database's text. */
final class OpaqueEncodings {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("(?i)\\A(null)?\\z|[{},\"\\\\\\s]");

    private OpaqueEncodings() {}

    /** A value's text. Without a schema block, an array is known only by its form. */
    static Encoding text(Encoding bytes) {
        return Encoding.of(
                Object.class,
                "bytes",
                wire -> wire instanceof List<?> list
                        ? arrayText(list, text(bytes))
                        : ((Bytes) bytes.decode(wire)).toUtf8(),
                String.class,
                text -> bytes.encode(Bytes.adopt(text.getBytes(UTF_8))));
    }

    /** An array of an unknown type comes element by element, and is put together as PostgreSQL prints it. */
    static Encoding array(Encoding element) {
        return Encoding.of(List.class, "an array", list -> arrayText(list, element), String.class, text -> null);
    }

    private static String arrayText(List<?> wire, Encoding element) {
        StringJoiner array = new StringJoiner(",", "{", "}");
        for (Object each : wire) {
            array.add(each == null ? "NULL" : quoted(element.decode(each).toString()));
        }
        return array.toString();
    }

    private static String quoted(String text) {
        return NEEDS_QUOTES.matcher(text).find()
                ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
                : text;
    }
}
