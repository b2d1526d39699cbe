package dev.opencdc4j.internal.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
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
        if (!(value instanceof Map || value instanceof Collection)) {
            return JsonOut.text(value);
        }
        String deeper = indent + "  ";
        List<String> parts = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((name, member) -> parts.add(JsonOut.text(name) + ": " + print(member, deeper)));
            return join(parts, "{", "}", indent, true);
        }
        boolean flat = true;
        for (Object element : (Collection<?>) value) {
            parts.add(print(element, deeper));
            flat &= !(element instanceof Map);
        }
        return join(parts, "[", "]", indent, flat);
    }

    private static String join(List<String> parts, String open, String close, String indent, boolean mayShareLine) {
        int width = indent.length();
        for (String part : parts) {
            width += part.indexOf('\n') < 0 ? part.length() + 2 : LINE;
        }
        if (mayShareLine && width < LINE) {
            return open + String.join(", ", parts) + close;
        }
        String newLine = "\n" + indent + "  ";
        return open + newLine + String.join("," + newLine, parts) + "\n" + indent + close;
    }
}
