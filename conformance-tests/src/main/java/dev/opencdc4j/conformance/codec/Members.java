package dev.opencdc4j.conformance.codec;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Plain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds JSON objects whose members keep their order. */
final class Members {
    private Members() {}

    static Map<String, @Nullable Object> of(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            members.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return members;
    }

    /** The members of {@code under}, and over them those of {@code over}. */
    static Map<String, @Nullable Object> merge(
            Map<String, @Nullable Object> under, Map<String, @Nullable Object> over) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>(under);
        members.putAll(over);
        return members;
    }

    static void requireOnly(Map<String, @Nullable Object> object, Set<String> names) {
        for (String name : object.keySet()) {
            if (!names.contains(name)) {
                throw OpenCdcException.expected("one of the members " + new TreeSet<>(names), name);
            }
        }
    }

    /** Reads each element of an array. A failure names the element. */
    static <T> List<T> each(@Nullable Object array, Function<Map<String, @Nullable Object>, T> reader) {
        List<T> read = new ArrayList<>();
        for (Object element : Plain.array(array)) {
            try {
                read.add(reader.apply(Plain.object(element)));
            } catch (OpenCdcException e) {
                throw e.underPointer("/" + read.size());
            }
        }
        return read;
    }

    static List<Map<String, @Nullable Object>> objects(@Nullable Object array) {
        return each(array, object -> object);
    }

    static Map<String, String> strings(@Nullable Object object) {
        Map<String, String> strings = new LinkedHashMap<>();
        Plain.object(object).forEach((name, value) -> strings.put(name, Plain.string(value)));
        return Collections.unmodifiableMap(strings);
    }
}
