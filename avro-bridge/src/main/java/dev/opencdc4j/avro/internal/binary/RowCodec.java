package dev.opencdc4j.avro.internal.binary;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A record as a flat row. */
public final class RowCodec {
    private final RowLayout layout;
    private final Codec[] fields;

    public RowCodec(Schema record, Codecs codecs, Limits limits) {
        if (record.getType() != Schema.Type.RECORD) {
            throw OpenCdcException.expected(
                    "the schema of a record", record.getType().getName());
        }
        limits.checkColumns(record.getFields().size());
        layout = RowLayout.of(record.getFields().stream().map(AvroNames::of).toList());
        fields = record.getFields().stream()
                .map(field -> codecs.of(field.schema()))
                .toArray(Codec[]::new);
    }

    public RowLayout layout() {
        return layout;
    }

    public Codec field(int slot) {
        return fields[slot];
    }

    public StructuredData read(AvroIn in) {
        in.spend(fields.length);
        @Nullable Object[] cells = new Object[fields.length];
        for (int slot = 0; slot < cells.length; slot++) {
            try {
                cells[slot] = fields[slot].read(in);
            } catch (OpenCdcException e) {
                throw e.inColumn(layout.names().get(slot));
            }
        }
        return layout.adopt(cells);
    }
}
