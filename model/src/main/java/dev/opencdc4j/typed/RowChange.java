package dev.opencdc4j.typed;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.StructuredData;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ChangeRecord} seen through a generated record. Nothing is converted until it is asked for.
 *
 * @param <R> the generated record
 */
public final class RowChange<R> {
    private final TypedTable<R> table;
    private final ChangeRecord record;

    RowChange(TypedTable<R> table, ChangeRecord record) {
        this.table = table;
        this.record = record;
    }

    /** The change itself, with metadata, exact values and any columns that the record does not know. */
    public ChangeRecord record() {
        return record;
    }

    public Operation operation() {
        return record.operation();
    }

    /**
     * The row's key, after the change if there is an after: the record's own {@code Key}, or for a table without
     * one the whole row.
     *
     * @throws OpenCdcException if the source did not send it; see {@link #hasKey()}
     */
    public RowKey<R> key() {
        return table.keyIn(keyImage()
                .orElseThrow(() -> table.view.failure(
                        Kind.UNAVAILABLE,
                        "the source did not send the key of this " + operation()
                                + ", as under REPLICA IDENTITY USING INDEX."
                                + " A Replica finds the row by the columns that were sent; hasKey tells beforehand")));
    }

    /** False only where the source names a row by other columns, as in a delete under REPLICA IDENTITY USING INDEX. */
    public boolean hasKey() {
        return keyImage().isPresent();
    }

    private Optional<Image<R>> keyImage() {
        Optional<Image<R>> row = operation() == Operation.DELETE ? beforeImage() : afterImage();
        return row.filter(this::holdsKey).or(() -> Optional.of(onlyKey()).filter(this::holdsKey));
    }

    private Image<R> onlyKey() {
        return new Image<>(table, table.view.onlyKey(record.key()));
    }

    private boolean holdsKey(Image<R> image) {
        for (Field<R, ?> field : table.keyFields()) {
            if (!image.has(field)) {
                return false;
            }
        }
        return true;
    }

    /**
     * The key that the row had, if this change gave it a new one. Debezium tells a key change as a delete and a
     * create, and only a header of the create links them, so the message must come with its headers.
     */
    public Optional<RowKey<R>> previousKey() {
        Optional<Image<R>> old = operation() == Operation.UPDATE
                ? beforeImage()
                : Optional.ofNullable(table.view.statedPreviousKey(record))
                        .map(key -> new Image<>(table, table.view.onlyKey(key)));
        return old.filter(image -> !table.table().key().isEmpty() && holdsKey(image))
                .map(table::keyIn)
                .filter(key -> !key.equals(key()));
    }

    /**
     * The whole row before the change; nothing if the event has no such image.
     *
     * @throws OpenCdcException if it has only a part of one, as PostgreSQL's deletes do by default
     */
    public Optional<R> before() {
        return beforeImage().map(Image::row);
    }

    /**
     * The whole row after the change; nothing for a delete.
     *
     * @throws OpenCdcException if the event has only a part of it; {@link #applyTo} completes that
     */
    public Optional<R> after() {
        return afterImage().map(Image::row);
    }

    /** What the event says of the row before the change, to be read column by column. */
    public Optional<Image<R>> beforeImage() {
        return image(table.view.structured(record.payload().before()));
    }

    /** What the event says of the row after the change, to be read column by column. */
    public Optional<Image<R>> afterImage() {
        return image(
                record.payload().patch() != null
                        ? table.view.rowAfter(record, null)
                        : table.view.structured(record.payload().after()));
    }

    private Optional<Image<R>> image(@Nullable StructuredData data) {
        return data == null ? Optional.empty() : Optional.of(new Image<>(table, data));
    }

    /**
     * The row after this change, where columns that the event leaves out keep their value in {@code previous}; null
     * after a delete. It fits {@code Map.compute}.
     *
     * @throws OpenCdcException if a column is needed and {@code previous} is null
     */
    public @Nullable R applyTo(@Nullable R previous) {
        return operation() == Operation.DELETE
                ? null
                : table.rowOf(table.view.rowAfter(record, previous == null ? null : table.dataOf(previous)));
    }

    /**
     * The columns that an update changed, or that its patch touches; all columns for other operations.
     *
     * @throws OpenCdcException if the update does not say what the row was; see {@link #changedFrom}
     */
    public List<Field<R, ?>> changed() {
        Patch patch = record.payload().patch();
        if (patch != null) {
            List<String> touched =
                    patch.steps().stream().map(step -> step.path().column()).toList();
            return table.fields().stream()
                    .filter(field -> touched.contains(field.name()))
                    .toList();
        }
        return operation() == Operation.UPDATE ? differences(beforeImage().orElseGet(this::onlyKey)) : table.fields();
    }

    /** The columns in which this change leaves the row different from {@code previous}; all of them for a delete. */
    public List<Field<R, ?>> changedFrom(R previous) {
        return operation() == Operation.DELETE
                ? table.fields()
                : differences(new Image<>(table, table.dataOf(previous)));
    }

    private List<Field<R, ?>> differences(Image<R> before) {
        Image<R> after = new Image<>(table, table.view.rowAfter(record, table.view.resolve(before.data(), null)));
        // An update sends every column that it changes, so one that it leaves out is unchanged.
        Stream<Field<R, ?>> sent = table.fields().stream().filter(after::has);
        return sent.filter(field -> {
                    if (before.cell(field) == ColumnState.UNAVAILABLE) {
                        throw field.placed(new OpenCdcException(
                                Kind.UNAVAILABLE,
                                "the update does not say what this column was; give the previous row to changedFrom,"
                                        + " or on PostgreSQL set REPLICA IDENTITY FULL"));
                    }
                    return !Objects.equals(before.cell(field), after.cell(field));
                })
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowChange<?> that && table == that.table && record.equals(that.record);
    }

    @Override
    public int hashCode() {
        return record.hashCode();
    }

    @Override
    public String toString() {
        return operation() + " " + table + (record.key() == null ? "" : " " + record.key());
    }
}
