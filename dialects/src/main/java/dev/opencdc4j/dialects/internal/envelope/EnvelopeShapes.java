package dev.opencdc4j.dialects.internal.envelope;

import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT64;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.STRING;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Field;
import dev.opencdc4j.dialects.internal.connect.WireStruct.Shape;
import dev.opencdc4j.internal.cache.Memo;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shapes of one table's envelopes. */
final class EnvelopeShapes {
    private final String name;
    private final Memo<Parts, Whole> known = new Memo<>(64);
    /** Threads may overwrite each other's. */
    private @Nullable Whole latest;

    private record Parts(Shape row, Shape source, List<Field> others) {}

    private record Whole(Parts parts, Shape shape) {}

    EnvelopeShapes(String name) {
        this.name = name;
    }

    /** The envelope of such images and such a source block, with {@code others} after Debezium's own members. */
    Shape of(Shape row, Shape source, List<Field> others) {
        Whole whole = latest;
        if (whole == null
                || whole.parts.row != row
                || whole.parts.source != source
                || !whole.parts.others.equals(others)) {
            latest = whole = known.get(new Parts(row, source, others), this::whole);
        }
        return whole.shape;
    }

    private Whole whole(Parts parts) {
        ConnectSchema row = parts.row.schema().withOptional(true);
        List<Field> fields = new ArrayList<>(List.of(
                row.as("before"),
                row.as("after"),
                parts.source.schema().as("source"),
                OutgoingEnvelope.TRANSACTION.schema().withOptional(true).as("transaction"),
                STRING.required("op"),
                INT64.optional("ts_ms"),
                INT64.optional("ts_us"),
                INT64.optional("ts_ns")));
        fields.addAll(parts.others);
        return new Whole(parts, new Shape(name, fields));
    }
}
