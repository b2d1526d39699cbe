package dev.opencdc4j.typed;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: what stands in for a record where a table has more columns than a constructor has parameters.
 * It is immutable and compares by value.
 *
 * @param <R> the generated class
 */
public abstract class WideRow<R> {
    private final TypedTable<R> table;
    private final @Nullable Object[] values;

    protected WideRow(Image<R> row) {
        table = row.table;
        values = new Object[table.table().columns().size()];
        for (Field<R, ?> field : table.fields()) {
            values[field.index] = row.get(field);
        }
    }

    /** The field at this place in the table's list. */
    @SuppressWarnings("unchecked") // The generator wrote both the list and the constant that gets this.
    protected static <R, T extends @Nullable Object> Field<R, T> field(TypedTable<R> table, int place) {
        return (Field<R, T>) table.fields().get(place);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The constructor read it with this field.
    protected final <T extends @Nullable Object> T get(Field<R, T> field) {
        return (T) values[field.index];
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof WideRow<?> that && table == that.table && Arrays.equals(values, that.values);
    }

    @Override
    public final int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public final String toString() {
        return table.fields().stream()
                .map(field -> field.name() + "=" + values[field.index])
                .collect(Collectors.joining(", ", getClass().getSimpleName() + "[", "]"));
    }
}
