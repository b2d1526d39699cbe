package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An update that is told as what it did, not as the row that came of it.
 *
 * @param steps what it did, in order
 */
public record Patch(List<Step> steps) {
    public Patch {
        steps = List.copyOf(steps);
    }

    /** What a step does at its path. */
    public enum Action {
        /** The field takes the value. Missing parents are made, and an index past a list's end appends. */
        SET,
        /** A store that keeps versions adds one; the current value is as after {@link #SET}. */
        PUT,
        /** The value, a map, is merged into the map there, at every depth. */
        MERGE,
        /** The field goes; later elements of a list move up. */
        DELETE,
        /** A store that keeps versions removes one, here taken to be the current one. */
        DELETE_EXACT;

        public boolean deletes() {
            return this == DELETE || this == DELETE_EXACT;
        }
    }

    /**
     * One step of a patch.
     *
     * @param action what it does
     * @param path where
     * @param value with what; null for a delete
     */
    public record Step(
            Action action, FieldPath path, @Nullable Object value) {
        public Step {
            if (action == Action.MERGE && !(value instanceof Map)) {
                throw OpenCdcException.expected("a map to merge into " + path, value);
            }
            value = value == null || action.deletes() ? null : Immutables.copyOf(value);
        }

        /** Whether the column's new value is known without its old one. */
        public boolean replacesColumn() {
            return path.segments().size() == 1 && action != Action.MERGE;
        }
    }

    /** The row after this patch. An unavailable column stays so unless a step replaces all of it. */
    public StructuredData applyTo(StructuredData row) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        row.forEachCell(cells::put);
        for (Step step : steps) {
            if (step.replacesColumn() || cells.get(step.path().column()) != ColumnState.UNAVAILABLE) {
                applyInMap(cells, step, 0);
            }
        }
        StructuredData.Builder patched = StructuredData.builder();
        cells.forEach((name, cell) -> {
            if (cell == ColumnState.UNAVAILABLE) {
                patched.unavailable(name);
            } else {
                patched.put(name, cell);
            }
        });
        return patched.build();
    }

    /** What {@code step} makes of {@code node}, which is the first {@code depth} segments of its path away. */
    private static @Nullable Object apply(@Nullable Object node, Step step, int depth) {
        List<Object> segments = step.path().segments();
        if (depth == segments.size()) {
            return step.action() == Action.MERGE ? merge(node, step.value()) : step.value();
        }
        boolean indexed = segments.get(depth) instanceof Integer;
        if (step.action().deletes() && !(indexed ? node instanceof List : node instanceof Map)) {
            return node;
        }
        return indexed ? applyInList(editableList(node), step, depth) : applyInMap(editableMap(node), step, depth);
    }

    private static Object applyInMap(Map<String, @Nullable Object> map, Step step, int depth) {
        String name = (String) step.path().segments().get(depth);
        if (removesAt(step, depth)) {
            map.remove(name);
        } else if (map.containsKey(name) || !step.action().deletes()) {
            map.put(name, apply(map.get(name), step, depth + 1));
        }
        return map;
    }

    private static Object applyInList(List<@Nullable Object> list, Step step, int depth) {
        int index = (Integer) step.path().segments().get(depth);
        if (index >= list.size()) {
            if (!step.action().deletes()) {
                list.add(apply(null, step, depth + 1));
            }
        } else if (removesAt(step, depth)) {
            list.remove(index);
        } else {
            list.set(index, apply(list.get(index), step, depth + 1));
        }
        return list;
    }

    private static boolean removesAt(Step step, int depth) {
        return step.action().deletes() && depth == step.path().segments().size() - 1;
    }

    private static @Nullable Object merge(@Nullable Object old, @Nullable Object added) {
        if (!(added instanceof Map<?, ?> members)) {
            return added;
        }
        Map<String, @Nullable Object> merged = editableMap(old);
        members.forEach((name, member) -> merged.put((String) name, merge(merged.get((String) name), member)));
        return merged;
    }

    /** Stored values are unmodifiable views. What an earlier step has copied is edited in place. */
    @SuppressWarnings("unchecked")
    private static Map<String, @Nullable Object> editableMap(@Nullable Object node) {
        Map<String, @Nullable Object> map = node instanceof Map ? (Map<String, @Nullable Object>) node : Map.of();
        return map instanceof LinkedHashMap ? map : new LinkedHashMap<>(map);
    }

    @SuppressWarnings("unchecked")
    private static List<@Nullable Object> editableList(@Nullable Object node) {
        List<@Nullable Object> list = node instanceof List ? (List<@Nullable Object>) node : List.of();
        return list instanceof ArrayList ? list : new ArrayList<>(list);
    }
}
