package dev.opencdc4j.benchmarks;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.typed.Field;
import dev.opencdc4j.typed.Image;
import dev.opencdc4j.typed.TypedTable;
import dev.opencdc4j.typed.WideRow;
import java.util.ArrayList;
import java.util.List;

/** A typed row of any table, such as the plugin generates for a table that is too wide for a record. */
final class AnyRow extends WideRow<AnyRow> {
    private AnyRow(Image<AnyRow> row) {
        super(row);
    }

    static TypedTable<AnyRow> of(Table table) {
        List<Field<AnyRow, ?>> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            add(fields, table, column.name(), Values.classOf(column.type()));
        }
        return TypedTable.of(table, fields, AnyRow::new);
    }

    private static <T> void add(List<Field<AnyRow, ?>> fields, Table table, String column, Class<T> type) {
        int index = fields.size();
        fields.add(Field.of(table, column, type, row -> type.cast(row.get(fields.get(index)))));
    }
}
