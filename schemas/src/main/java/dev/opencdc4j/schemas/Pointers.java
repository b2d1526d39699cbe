package dev.opencdc4j.schemas;

import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.schemas.internal.dialects.Forms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** JSON pointers into plain JSON. */
final class Pointers {
    private Pointers() {}

    static String of(List<String> names) {
        return names.stream().map(name -> Forms.pointer("", name)).collect(Collectors.joining());
    }

    static List<String> names(String pointer) {
        return Arrays.stream(pointer.split("/", -1))
                .skip(1)
                .map(name -> name.replace("~1", "/").replace("~0", "~"))
                .toList();
    }

    static boolean within(String inner, String outer) {
        return inner.startsWith(outer) && (inner.length() == outer.length() || inner.charAt(outer.length()) == '/');
    }

    /** The value at a path, or null if there is none. */
    static @Nullable Object valueAt(@Nullable Object json, List<String> path) {
        Object value = json;
        for (String name : path) {
            value = value instanceof Map<?, ?> members
                    ? members.get(name)
                    : value instanceof List<?> list && name.matches("\\d{1,9}") && Integer.parseInt(name) < list.size()
                            ? list.get(Integer.parseInt(name))
                            : null;
        }
        return value;
    }

    /** A copy with null in place of the {@linkplain #valueAt value at} a path. */
    static @Nullable Object withNullAt(@Nullable Object json, List<String> path) {
        if (path.isEmpty()) {
            return null;
        }
        Object changed = withNullAt(valueAt(json, path.subList(0, 1)), path.subList(1, path.size()));
        if (json instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list);
            copy.set(Integer.parseInt(path.get(0)), changed);
            return copy;
        }
        Map<String, @Nullable Object> copy = new LinkedHashMap<>(Plain.object(json));
        copy.put(path.get(0), changed);
        return copy;
    }
}
