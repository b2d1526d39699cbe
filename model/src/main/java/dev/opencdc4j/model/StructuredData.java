package dev.opencdc4j.model;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.value.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A key, row or document: named values, each in one of the four {@link ColumnState}s. Values are those of
 * {@link dev.opencdc4j.table.ColumnType}. The order of the columns is kept, but equality ignores it.
 */
public final class StructuredData implements Data {
    private final RowLayout layout;
    private final @Nullable Object[] cells;

    StructuredData(RowLayout layout, @Nullable Object[] cells) {
        this.layout = layout;
        this.cells = cells;
    }

    /** A deep copy of {@code values}; a null is NULL. */
    public static StructuredData of(Map<String, ? extends @Nullable Object> values) {
        Builder builder = builder();
        values.forEach(builder::put);
        return builder.build();
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        Builder builder = builder();
        forEachCell(builder.cells::put);
        return builder;
    }

    public ColumnState state(String column) {
        Object cell = cell(column);
        return cell instanceof ColumnState state ? state : cell == null ? ColumnState.NULL : ColumnState.VALUE;
    }

    /**
     * A column's value. Null means NULL and nothing else.
     *
     * @throws OpenCdcException if the column is absent or unavailable
     */
    public @Nullable Object get(String column) {
        Object cell = cell(column);
        if (cell instanceof ColumnState state) {
            String problem = state == ColumnState.ABSENT ? "the row has no such column" : "the source did not send it";
            throw new OpenCdcException(Kind.UNAVAILABLE, problem + "; ask for its state first").inColumn(column);
        }
        return cell;
    }

    /** The columns that are a value or NULL. */
    public Map<String, @Nullable Object> asMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        forEachCell((name, cell) -> {
            if (cell != ColumnState.UNAVAILABLE) {
                map.put(name, cell);
            }
        });
        return Collections.unmodifiableMap(map);
    }

    /** The columns that the source did not send. */
    public List<String> unavailable() {
        if (isWhole()) {
            return List.of();
        }
        List<String> names = new ArrayList<>();
        forEachCell((name, cell) -> {
            if (cell == ColumnState.UNAVAILABLE) {
                names.add(name);
            }
        });
        return List.copyOf(names);
    }

    /** Whether no column is unavailable. */
    public boolean isWhole() {
        for (Object cell : cells) {
            if (cell == ColumnState.UNAVAILABLE) {
                return false;
            }
        }
        return true;
    }

    /** The JSON of {@link #asMap()}, as Conduit writes it. */
    @Override
    public Bytes bytes() {
        return Bytes.adopt(writeTo(JsonOut.conduit(32 * cells.length)).toBytes());
    }

    JsonOut writeTo(JsonOut out) {
        RowLayout.JsonNames names = layout.jsonNames();
        out.startObject();
        for (int slot : names.sorted) {
            if (!(cells[slot] instanceof ColumnState)) {
                out.name(names.escaped[slot]).value(cells[slot]);
            }
        }
        return out.endObject();
    }

    @Experimental
    public RowLayout layout() {
        return layout;
    }

    /** The cell in a slot of the {@link #layout()}. */
    @Experimental
    public @Nullable Object cell(int slot) {
        return cells[slot];
    }

    /** A new array of the cells of the {@link #layout()}. */
    @Experimental
    public @Nullable Object[] copyOfCells() {
        return cells.clone();
    }

    /** The cell of a column: its value, null, {@link ColumnState#ABSENT} or {@link ColumnState#UNAVAILABLE}. */
    @Experimental
    public @Nullable Object cell(String column) {
        int slot = layout.slotOf(column);
        return slot < 0 ? ColumnState.ABSENT : cells[slot];
    }

    /** Visits the cells that are not absent, in order. */
    @Experimental
    public void forEachCell(BiConsumer<String, @Nullable Object> visitor) {
        for (int slot = 0; slot < cells.length; slot++) {
            if (cells[slot] != ColumnState.ABSENT) {
                visitor.accept(layout.names().get(slot), cells[slot]);
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StructuredData that && toBuilder().cells.equals(that.toBuilder().cells);
    }

    @Override
    public int hashCode() {
        return asMap().hashCode();
    }

    @Override
    public String toString() {
        return toBuilder().cells.toString();
    }

    /** Puts a row together column by column. */
    public static final class Builder {
        private final Map<String, @Nullable Object> cells = new LinkedHashMap<>();

        private Builder() {}

        /** Sets a value, or NULL. Lists, maps and byte arrays are copied. */
        public Builder put(String column, @Nullable Object value) {
            try {
                cells.put(column, value == null ? null : Immutables.copyOf(value));
            } catch (OpenCdcException e) {
                throw e.inColumn(column);
            }
            return this;
        }

        /** Says that the column has a value which the source did not send. */
        public Builder unavailable(String column) {
            cells.put(column, ColumnState.UNAVAILABLE);
            return this;
        }

        /** Makes the column absent. */
        public Builder remove(String column) {
            cells.remove(column);
            return this;
        }

        public StructuredData build() {
            return RowLayout.of(cells.keySet()).adopt(cells.values().toArray());
        }
    }
}
