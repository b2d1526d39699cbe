package dev.opencdc4j.avro.internal.binary;

import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A schema taken apart into what it holds and whether that may be null.
 *
 * @param schema the branch that is not null, or the whole schema if it is no union of one type and null
 * @param nullIndex the place of null in that union, or -1
 */
public record OrNull(Schema schema, int nullIndex) {
    public static OrNull of(Schema schema) {
        if (schema.isUnion() && schema.getTypes().size() == 2) {
            for (int i = 0; i < 2; i++) {
                if (schema.getTypes().get(i).getType() == Schema.Type.NULL) {
                    return new OrNull(schema.getTypes().get(1 - i), i);
                }
            }
        }
        return new OrNull(schema, -1);
    }

    public boolean is(Schema.Type type) {
        return schema.getType() == type;
    }

    /** Reads the branch, if there is one. */
    public boolean readIsNull(AvroIn in) {
        return nullIndex >= 0 && in.readIndex(2) == nullIndex;
    }

    /** Writes the branch, if there is one; true if the value has to follow. */
    public boolean writeIsPresent(AvroOut out, @Nullable Object value) {
        if (nullIndex >= 0) {
            out.writeCount(value == null ? nullIndex : 1 - nullIndex);
        } else if (value == null) {
            throw Codec.misfit(null, schema.getType().getName());
        }
        return value != null;
    }
}
