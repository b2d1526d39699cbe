package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.dialects.internal.rows.ColumnSlots;
import dev.opencdc4j.model.StructuredData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The struct for the images of one change, or for its key, from {@link RowEncoder}. */
public final class WireRow {
    private final WireStruct.Shape shape;
    private final ColumnEncoder[] columns;
    private final ColumnSlots slots;

    WireRow(WireStruct.Shape shape, List<ColumnEncoder> columns) {
        this.shape = shape;
        this.columns = columns.toArray(ColumnEncoder[]::new);
        this.slots = new ColumnSlots(
                columns.stream().map(encoder -> encoder.column.name()).toList());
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
        @Nullable Object[] values = slots.cellsOf(row);
        for (int i = 0; i < values.length; i++) {
            values[i] = columns[i].encode(values[i], old, losses);
        }
        return shape.of(values);
    }
}
