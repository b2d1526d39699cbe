package dev.opencdc4j.typed;

import dev.opencdc4j.internal.json.Plain;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** For generated code: keeps a record immutable. Unlike {@link List#copyOf}, it allows null elements. */
public final class Copies {
    private Copies() {}

    /** An unmodifiable copy of a list, a map or a set of enum constants, at every depth; any other value as it is. */
    @SuppressWarnings({"unchecked", "NullAway"}) // A copy has its original's interface, and is null only if that is.
    public static <T extends @Nullable Object> T of(T value) {
        return value == null ? null : (T) copy(value);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The only sets in records are of enum constants.
    private static Object copy(Object value) {
        if (value instanceof String || value instanceof Number) {
            return value; // The usual elements. Testing for a class is much faster than failing three interfaces.
        } else if (value instanceof List<?> list) {
            return list.isEmpty() ? List.of() : Plain.mapElements(list, Copies::copy);
        } else if (value instanceof Map<?, ?> map) {
            return map.isEmpty() ? Map.of() : Plain.mapValues(map, (name, member) -> copy(member));
        } else if (value instanceof Set set) {
            return set.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(set));
        }
        return value;
    }
}
