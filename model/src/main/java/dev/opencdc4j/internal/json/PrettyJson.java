package dev.opencdc4j.internal.json;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON for files that people read and diff: indented, with small flat parts on one line. */
public final class PrettyJson {
    private static final int LINE = 160;

    private PrettyJson() {}

    /** The text of a value, ending in a line feed. */
    public static String of(@Nullable Object value) {
        return print(value, "") + "\n";
    }

    private static String print(@Nullable Object value, String indent) {
        String deeper = indent + "  ";
        if (value instanceof Map<?, ?> map) {
            Stream<String> members = map.entrySet().stream()
                    .map(member -> JsonOut.text(member.getKey()) + ": " + print(member.getValue(), deeper));
            return join(members.toList(), "{", "}", indent, true);
        }
        if (value instanceof Collection<?> elements) {
            Stream<String> texts = elements.stream().map(element -> print(element, deeper));
            return join(texts.toList(), "[", "]", indent, elements.stream().noneMatch(Map.class::isInstance));
        }
        return JsonOut.text(value);
    }

    private static String join(List<String> parts, String open, String close, String indent, boolean mayShareLine) {
        int width = parts.stream().mapToInt(part -> part.length() + 2).sum();
        if (mayShareLine && indent.length() + width < LINE && parts.stream().noneMatch(part -> part.contains("\n"))) {
            return open + String.join(", ", parts) + close;
        }
        String newLine = "\n" + indent + "  ";
        return parts.stream().collect(Collectors.joining("," + newLine, open + newLine, "\n" + indent + close));
    }
}
