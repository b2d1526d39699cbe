package dev.opencdc4j.dialects.internal.rows;

import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows that a writer makes of a change which has none, for dialects that send nothing but rows. */
public final class PartialRows {
    private PartialRows() {}

    /** A row of which only the key is known. */
    public static StructuredData onlyKey(@Nullable Table table, @Nullable StructuredData key) {
        StructuredData.Builder row = StructuredData.builder();
        if (table != null) {
            table.columns().forEach(column -> row.unavailable(column.name()));
        }
        if (key != null) {
            key.asMap().forEach(row::put);
        }
        return row.build();
    }

    /** The row after a patch, or null: a row can leave columns unsaid, but not parts of one, nor unnamed ones. */
    public static @Nullable StructuredData patched(
            @Nullable Table table, ChangeRecord change, Patch patch, Losses losses) {
        if (table == null
                || !(change.key() instanceof StructuredData key)
                || !patch.steps().stream().allMatch(Patch.Step::replacesColumn)) {
            return null;
        }
        StructuredData.Builder row = onlyKey(table, key).toBuilder();
        patch.steps().forEach(step -> row.put(step.path().column(), step.value()));
        losses.ofDetail("the steps of a patch");
        return row.build();
    }

    /** The key that an update took from its row, or null if it took none. */
    public static @Nullable StructuredData formerKey(ChangeRecord change) {
        if (change.operation() != Operation.UPDATE
                || !(change.payload().before() instanceof StructuredData before)
                || !(change.key() instanceof StructuredData key)) {
            return null;
        }
        List<String> names = key.layout().names();
        boolean changed = false;
        for (int slot = 0; slot < names.size(); slot++) {
            Object old = before.cell(names.get(slot));
            changed |= !(old instanceof ColumnState)
                    && !(key.cell(slot) instanceof ColumnState)
                    && !Objects.equals(old, key.cell(slot));
        }
        if (!changed) {
            return null;
        }
        StructuredData.Builder former = key.toBuilder();
        key.asMap().keySet().stream()
                .filter(before.asMap()::containsKey)
                .forEach(column -> former.put(column, before.get(column)));
        return former.build();
    }
}
