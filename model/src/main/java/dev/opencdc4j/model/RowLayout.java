package dev.opencdc4j.model;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The column names that many rows share, so that a row is one flat array of cells. A cell holds a value, null,
 * {@link ColumnState#ABSENT} or {@link ColumnState#UNAVAILABLE}.
 */
@Experimental
public final class RowLayout {
    private final List<String> names;
    private final Map<String, Integer> slots = new HashMap<>();
    private final Object[] blank;
    private @Nullable JsonNames jsonNames;

    private RowLayout(List<String> names) {
        this.names = names;
        for (String name : names) {
            if (slots.put(name, slots.size()) != null) {
                throw OpenCdcException.expected("each column once", name);
            }
        }
        blank = new Object[names.size()];
        Arrays.fill(blank, ColumnState.ABSENT);
    }

    public static RowLayout of(Collection<String> names) {
        return new RowLayout(List.copyOf(names));
    }

    public List<String> names() {
        return names;
    }

    Set<String> nameSet() {
        return Collections.unmodifiableSet(slots.keySet());
    }

    /** About how much memory it takes, in characters: for caches that hold layouts. */
    public long weight() {
        return names.stream().mapToLong(name -> name.length() + 64L).sum();
    }

    /** The index of a column's cell, or -1. */
    public int slotOf(String name) {
        return slots.getOrDefault(name, -1);
    }

    /** Cells to fill, all absent. */
    public @Nullable Object[] newCells() {
        return blank.clone();
    }

    /** Takes over cells of immutable values, which nobody else will change. */
    public StructuredData adopt(@Nullable Object[] cells) {
        return new StructuredData(this, cells);
    }

    JsonNames jsonNames() {
        JsonNames known = jsonNames;
        if (known == null) {
            jsonNames = known = new JsonNames(names);
        }
        return known;
    }

    /** The names as Conduit writes them, and the slots in the order in which it does. */
    static final class JsonNames {
        final byte[][] escaped;
        final int[] sorted;

        JsonNames(List<String> names) {
            byte[][] bytes = names.stream().map(JsonOut.conduit(0)::prepare).toArray(byte[][]::new);
            escaped = bytes;
            sorted = IntStream.range(0, bytes.length)
                    .boxed()
                    .sorted((a, b) -> Arrays.compareUnsigned(bytes[a], bytes[b]))
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
    }
}
