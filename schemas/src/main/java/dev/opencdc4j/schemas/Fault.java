package dev.opencdc4j.schemas;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.value.Spelling;
import java.nio.CharBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a value.
 *
 * @param path the names and indexes that lead to the place within it
 * @param rule as in {@link Violation}
 * @param message as in {@link Violation}
 */
record Fault(List<String> path, String rule, String message) {
    static final Fault MISSING = new Fault(List.of(), "required", "expected this member, found none");

    static Fault expected(String rule, String expected, @Nullable Object found) {
        // Only a String is shown in quotes.
        Object shown = found == null || found instanceof Map || found instanceof List || found instanceof String
                ? found
                : CharBuffer.wrap(Spelling.of(found));
        return new Fault(List.of(), rule, Plain.unexpected(expected, shown).problem());
    }

    /** The first few of the values that are allowed. */
    static String oneOf(Collection<?> values) {
        return "one of "
                + values.stream().limit(12).map(OpenCdcException::excerpt).collect(Collectors.joining(", "))
                + (values.size() > 12 ? " and " + (values.size() - 12) + " more" : "");
    }

    Fault under(List<String> outer) {
        return new Fault(Stream.concat(outer.stream(), path.stream()).toList(), rule, message);
    }
}
