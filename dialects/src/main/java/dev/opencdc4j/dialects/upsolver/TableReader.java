package dev.opencdc4j.dialects.upsolver;

import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connectjson.JsonValues;
import dev.opencdc4j.dialects.internal.envelope.OldRows;
import dev.opencdc4j.dialects.internal.rows.Keys;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.dialects.internal.rows.SpeltValues;
import dev.opencdc4j.dialects.internal.rows.ValueReader;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.table.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamContext;

/** Reads the rows of one table. They have Debezium's encodings, except that a decimal may always be a number. */
final class TableReader {
    final @Nullable TableName source;
    final @Nullable Table table;
    final RowReader rows;
    final Keys keys;

    private final Limits limits;
    private final TableShape shape;
    private final OldRows oldRows;

    TableReader(Json json, Connector connector, @Nullable TableName source, @Nullable Table table) {
        this.source = source;
        this.table = table;
        limits = json.limits();
        shape = new TableShape(connector, table, null, false);
        rows = new RowReader(json, this::member, source == null ? List.of() : shape.unsent(source));
        keys = new Keys(table);
        oldRows = new OldRows(shape, column -> null);
    }

    private RowReader.Member member(String field) {
        String column = shape.columnName(field);
        ColumnType type = SpeltValues.typeOf(table, column);
        if (!(type instanceof ColumnType.Decimal)) {
            return JsonValues.member(shape, field);
        }
        Memo<String, ValueReader> encoded = new Memo<>(1); // Only what is not a number hangs on a setting.
        return new RowReader.Member(column, parser -> {
            if (parser.currentToken().isNumeric()) {
                return Values.fit(type, limits.checkDecimal(parser.getDecimalValue()));
            }
            root(parser).assignCurrentValue(Remainder.ENCODED_DECIMALS);
            return encoded.get(field, same -> JsonValues.member(shape, field).reader())
                    .read(parser);
        });
    }

    /** Whether the message has had a decimal that was not a number. */
    static boolean sawEncodedDecimal(JsonParser parser) {
        return Remainder.ENCODED_DECIMALS.equals(root(parser).currentValue());
    }

    /** The one place for a note about a message, since the readers of its columns are shared. */
    private static TokenStreamContext root(JsonParser parser) {
        TokenStreamContext context = parser.streamReadContext();
        while (!context.inRoot()) {
            context = context.getParent();
        }
        return context;
    }

    /** An old row without the values that Debezium may have invented. */
    StructuredData realPart(StructuredData old, Operation operation, Frame frame) {
        if (!frame.mayInvent(table)) {
            return old;
        }
        return operation == Operation.DELETE ? oldRows.ofDelete(old, null) : oldRows.ofUpdate(old, null);
    }

    /** The members of an old row, as plain JSON, whose columns are unavailable in {@code real}. */
    Map<String, @Nullable Object> invented(Map<String, @Nullable Object> plain, StructuredData real) {
        Map<String, @Nullable Object> invented = new LinkedHashMap<>(plain);
        invented.keySet().removeIf(field -> real.cell(shape.columnName(field)) != ColumnState.UNAVAILABLE);
        return invented;
    }

    /** What an old row leaves out is unavailable: a column of the new row or, if there is none, of the table. */
    StructuredData completed(StructuredData old, @Nullable StructuredData row) {
        List<String> missing = new ArrayList<>();
        if (row != null) {
            for (int slot = 0; slot < row.layout().names().size(); slot++) {
                String name = row.layout().names().get(slot);
                Object cell = old.layout() == row.layout() ? old.cell(slot) : old.cell(name);
                if (cell == ColumnState.ABSENT && row.cell(slot) != ColumnState.ABSENT) {
                    missing.add(name);
                }
            }
        } else if (table != null) {
            for (Column column : table.columns()) {
                if (old.cell(column.name()) == ColumnState.ABSENT && !hasUnderOtherName(table, old, column)) {
                    missing.add(column.name());
                }
            }
        }
        if (missing.isEmpty()) {
            return old;
        }
        StructuredData.Builder completed = old.toBuilder();
        missing.forEach(completed::unavailable);
        return completed.build();
    }

    private static boolean hasUnderOtherName(Table table, StructuredData row, Column column) {
        return row.layout().names().stream()
                .anyMatch(name -> row.cell(name) != ColumnState.ABSENT
                        && table.explain(name).filter(column::equals).isPresent());
    }
}
