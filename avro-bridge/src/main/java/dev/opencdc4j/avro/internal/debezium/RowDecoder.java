package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.AvroNames;
import dev.opencdc4j.avro.internal.binary.Codec;
import dev.opencdc4j.avro.internal.binary.Codecs;
import dev.opencdc4j.avro.internal.binary.OrNull;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connect.WireColumn;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the records of one schema as flat rows of one table. */
final class RowDecoder {
    private final RowLayout layout;
    private final @Nullable Object[] blank;
    private final Field[] fields;

    private record Field(OrNull union, Schema.Type type, Codec wire, WireColumn column) {}

    /** {@code shape} has the record as its schema. The {@code unsent} columns are unavailable if the record lacks them. */
    RowDecoder(Schema record, TableShape shape, List<String> unsent) {
        Codecs codecs = Codecs.wire();
        fields = record.getFields().stream()
                .map(field -> field(field, shape, codecs))
                .toArray(Field[]::new);
        List<String> names = new ArrayList<>(
                Stream.of(fields).map(field -> field.column.name()).toList());
        Set<String> sent = new HashSet<>(names);
        unsent.stream().filter(name -> !sent.contains(name)).forEach(names::add);
        layout = RowLayout.of(names);
        blank = layout.newCells();
        Arrays.fill(blank, fields.length, blank.length, ColumnState.UNAVAILABLE);
    }

    private static Field field(Schema.Field field, TableShape shape, Codecs codecs) {
        OrNull union = OrNull.of(field.schema());
        try {
            WireColumn column = Objects.requireNonNull(shape.column(AvroNames.of(field)));
            return new Field(union, union.schema().getType(), codecs.of(union.schema()), column);
        } catch (OpenCdcException e) {
            throw e.inColumn(field.name());
        }
    }

    StructuredData read(AvroIn in) {
        @Nullable Object[] cells = blank.clone();
        int slot = 0;
        try {
            for (; slot < fields.length; slot++) {
                Field field = fields[slot];
                cells[slot] = field.union.readIsNull(in) ? null : cell(field, in);
            }
        } catch (OpenCdcException e) {
            throw e.inColumn(layout.names().get(slot));
        }
        return layout.adopt(cells);
    }

    private static @Nullable Object cell(Field field, AvroIn in) {
        Schema.Type type = field.type;
        if (type == Schema.Type.LONG || type == Schema.Type.INT) {
            return field.column.decode(type == Schema.Type.LONG ? in.readLong() : in.readInt());
        }
        // The usual types are read without the codec, which would be another class from column to column.
        Object wire = type == Schema.Type.STRING
                ? in.readString()
                : type == Schema.Type.BYTES
                        ? in.readBytes()
                        : type == Schema.Type.BOOLEAN ? in.readBoolean() : field.wire.read(in);
        return wire == null ? null : field.column.decode(wire);
    }
}
