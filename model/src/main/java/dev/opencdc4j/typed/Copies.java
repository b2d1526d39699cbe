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

    /** An unmodifiable copy of a list, with the same elements. */
    @SuppressWarnings({"unchecked", "NullAway"}) // As above.
    public static <T extends @Nullable List<?>> T shallow(T list) {
        return list == null ? null : (T) Plain.mapElements(list, element -> element);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The set's elements are enum constants.
    private static Object copy(Object value) {
        if (value instanceof String || value instanceof Number) {
            return value; // The usual elements. Testing for a class is much faster than failing three interfaces.
        } else if (value instanceof List<?> list) {
            return list.isEmpty() ? Collections.emptyList() : Plain.mapElements(list, Copies::copy);
        } else if (value instanceof Map<?, ?> map) {
            return map.isEmpty() ? Collections.emptyMap() : Plain.mapValues(map, (name, member) -> copy(member));
        } else if (value instanceof Set set && (set.isEmpty() || set.iterator().next() instanceof Enum)) {
            return set.isEmpty() ? Collections.emptySet() : Collections.unmodifiableSet(EnumSet.copyOf(set));
        }
        return value;
    }
}
