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
    private final ColumnSlots slots;

    /** The keys of {@code table}; there are none if it is unknown or has no key. */
    public Keys(@Nullable Table table) {
        this(table, table == null ? List.of() : table.key());
    }

    /** The keys of these columns, for a table whose events name them. */
    public Keys(List<String> columns) {
        this(null, columns);
    }

    private Keys(@Nullable Table table, List<String> columns) {
        this.table = table;
        this.layout = RowLayout.of(columns);
        this.slots = new ColumnSlots(layout.names());
    }

    public List<String> names() {
        return layout.names();
    }

    /** The key of a row; null if there is none, or if the row is older than one of its columns. */
    public @Nullable StructuredData of(@Nullable StructuredData row) {
        List<String> names = layout.names();
        if (row == null || names.isEmpty()) {
            return null;
        }
        @Nullable Object[] cells = slots.cellsOf(row);
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] == ColumnState.ABSENT
                    && (table == null || (cells[i] = underOtherName(table, row, names.get(i))) == ColumnState.ABSENT)) {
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
