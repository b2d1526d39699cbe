package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The struct for the images of one change, or for its key, from {@link RowEncoder}. */
public final class WireRow {
    private final WireStruct.Shape shape;
    private final ColumnEncoder[] columns;
    private Slots latest = new Slots(RowLayout.of(List.of()), new int[0]);

    /** Where the columns are in a layout. Threads may overwrite each other's. */
    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Slots(RowLayout layout, int[] slots) {}

    WireRow(WireStruct.Shape shape, List<ColumnEncoder> columns) {
        this.shape = shape;
        this.columns = columns.toArray(ColumnEncoder[]::new);
    }

    public WireStruct.Shape shape() {
        return shape;
    }

    /** A row after a change. An unavailable value becomes a placeholder, and is a loss where its type has none. */
    public WireStruct encodeNew(StructuredData row, Losses losses) {
        return encode(row, false, losses);
    }

    /** A row before a change, or a key. An unavailable value is invented, as Debezium does: NULL or a zero. */
    public WireStruct encodeOld(StructuredData row, Losses losses) {
        return encode(row, true, losses);
    }

    private WireStruct encode(StructuredData row, boolean old, Losses losses) {
        int[] slots = slotsIn(row.layout());
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = slots[i] < 0 ? ColumnState.ABSENT : columns[i].encode(row.cell(slots[i]), old, losses);
        }
        return shape.of(values);
    }

    private int[] slotsIn(RowLayout layout) {
        Slots known = latest;
        if (known.layout != layout) {
            int[] slots = new int[columns.length];
            for (int i = 0; i < slots.length; i++) {
                slots[i] = layout.slotOf(columns[i].column.name());
            }
            latest = known = new Slots(layout, slots);
        }
        return known.slots;
    }
}
