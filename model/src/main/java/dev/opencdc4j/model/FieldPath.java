package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import java.util.List;

/**
 * The way to a field of a nested document.
 *
 * @param segments a {@code String} for each name and an {@code Integer} for each list index; the first is a name
 */
public record FieldPath(List<Object> segments) {
    public FieldPath {
        segments = List.copyOf(segments);
        boolean wellFormed = segments.stream()
                .allMatch(segment -> segment instanceof String || (segment instanceof Integer index && index >= 0));
        if (!wellFormed || segments.isEmpty() || !(segments.get(0) instanceof String)) {
            throw OpenCdcException.expected("a field path of a name, then names and indexes", segments);
        }
    }

    public static FieldPath of(Object... segments) {
        return new FieldPath(List.of(segments));
    }

    /** The top-level field, which is the column. */
    public String column() {
        return (String) segments.get(0);
    }

    /** For messages: {@code a.b[0]}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        segments.forEach(segment -> text.append(segment instanceof String ? "." + segment : "[" + segment + "]"));
        return text.substring(1);
    }
}
