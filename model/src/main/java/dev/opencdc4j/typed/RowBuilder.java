package dev.opencdc4j.typed;

import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Default;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a row column by column: {@code order.toBuilder().set(Orders.TOTAL, total).build()}.
 *
 * @param <R> the generated record
 */
public final class RowBuilder<R> {
    private final TypedTable<R> table;
    private final @Nullable Object[] cells;

    RowBuilder(TypedTable<R> table) {
        this.table = table;
        this.cells = table.table().columns().stream().map(RowBuilder::initial).toArray();
    }

    RowBuilder(TypedTable<R> table, StructuredData row) {
        this.table = table;
        this.cells = table.view.layout.newCells();
        Arrays.setAll(cells, row::cell);
    }

    private static @Nullable Object initial(Column column) {
        if (column.defaultValue() instanceof Default.Constant constant) {
            return constant.value();
        }
        return column.nullable() ? null : ColumnState.UNAVAILABLE;
    }

    public <T extends @Nullable Object> RowBuilder<R> set(Field<R, T> field, T value) {
        Object cell = field.write(value);
        cells[field.index] = cell == null ? null : Copies.of(cell);
        return this;
    }

    /**
     * The row.
     *
     * @throws dev.opencdc4j.error.OpenCdcException if a NOT NULL column without a constant default was not set
     */
    public R build() {
        List<Field<R, ?>> unset = table.fields().stream()
                .filter(field -> cells[field.index] == ColumnState.UNAVAILABLE)
                .toList();
        if (!unset.isEmpty()) {
            throw table.view.failure(
                    Kind.MALFORMED, "set the NOT NULL columns that have no constant default: " + unset);
        }
        return table.rowOf(table.view.layout.adopt(cells.clone()));
    }
}
