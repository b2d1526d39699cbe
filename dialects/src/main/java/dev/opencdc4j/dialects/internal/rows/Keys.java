package dev.opencdc4j.dialects.internal.rows;

import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a table's key out of its rows, for messages that come without one. */
public final class Keys {
    private final @Nullable Table table;
    private final RowLayout layout;
    private @Nullable Slots latest;

    /** Where the key's columns are in a layout. Threads may overwrite each other's. */
    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Slots(RowLayout layout, int[] slots) {}

    /** The keys of {@code table}; there are none if it is unknown or has no key. */
    public Keys(@Nullable Table table) {
        this.table = table;
        this.layout = RowLayout.of(table == null ? List.of() : table.key());
    }

    /** The key of a row; null if there is none, or if the row is older than one of its columns. */
    public @Nullable StructuredData of(@Nullable StructuredData row) {
        List<String> names = layout.names();
        if (row == null || table == null || names.isEmpty()) {
            return null;
        }
        Slots known = latest;
        if (known == null || known.layout != row.layout()) {
            latest = known = new Slots(
                    row.layout(), names.stream().mapToInt(row.layout()::slotOf).toArray());
        }
        @Nullable Object[] cells = new Object[names.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = known.slots[i] < 0 ? ColumnState.ABSENT : row.cell(known.slots[i]);
            if (cells[i] == ColumnState.ABSENT
                    && (cells[i] = underOtherName(table, row, names.get(i))) == ColumnState.ABSENT) {
                return null;
            }
        }
        return layout.adopt(cells);
    }

    private static @Nullable Object underOtherName(Table table, StructuredData row, String column) {
        for (String name : row.layout().names()) {
            if (row.cell(name) != ColumnState.ABSENT
                    && table.explain(name)
                            .map(Column::name)
                            .filter(column::equals)
                            .isPresent()) {
                return row.cell(name);
            }
        }
        return ColumnState.ABSENT;
    }
}
