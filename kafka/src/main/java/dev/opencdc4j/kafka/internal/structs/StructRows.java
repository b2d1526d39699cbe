package dev.opencdc4j.kafka.internal.structs;

import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connect.WireColumn;
import dev.opencdc4j.dialects.internal.connectjson.TablePlan;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads the structs of one schema as flat rows, or as keys, of one table. */
final class StructRows {
    /** Makes events of the rows, and reads the keys that headers have as JSON. */
    final TablePlan table;

    private final Field[] fields;
    private final WireColumn[] columns;
    private final RowLayout layout;
    private final @Nullable Object[] blank;

    /** {@code shape} has this schema. The {@code unsent} columns are unavailable if it lacks them. */
    StructRows(Schema schema, TableShape shape, List<String> unsent, TablePlan table) {
        this.table = table;
        fields = schema.fields().toArray(Field[]::new);
        columns = Stream.of(fields).map(field -> column(shape, field.name())).toArray(WireColumn[]::new);
        Set<String> names = new LinkedHashSet<>(
                RowLayout.of(Stream.of(columns).map(WireColumn::name).toList()).names());
        names.addAll(unsent);
        layout = RowLayout.of(names);
        blank = layout.newCells();
        Arrays.fill(blank, fields.length, blank.length, ColumnState.UNAVAILABLE);
    }

    private static WireColumn column(TableShape shape, String field) {
        try {
            return Objects.requireNonNull(shape.column(field));
        } catch (OpenCdcException e) {
            throw e.inColumn(field);
        }
    }

    StructuredData read(Struct row) {
        @Nullable Object[] cells = blank.clone();
        for (int slot = 0; slot < fields.length; slot++) {
            Object value = Incoming.valueOf(row, fields[slot]);
            try {
                cells[slot] = value == null ? null : columns[slot].decode(Incoming.wire(fields[slot].schema(), value));
            } catch (OpenCdcException e) {
                throw e.inColumn(columns[slot].name());
            }
        }
        return layout.adopt(cells);
    }
}
