package dev.opencdc4j.avro.internal.binary;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import org.jspecify.annotations.Nullable;

/** Reads and writes the values of one Avro schema. It is safe to share between threads. */
public interface Codec {
    @Nullable
    Object read(AvroIn in);

    /** Whether {@link #read} would give this value back. */
    boolean holds(@Nullable Object value);

    /** Writes a value that it {@link #holds}. One of another kind is a {@link #misfit}. */
    void write(AvroOut out, @Nullable Object value);

    /** The failure of a write, which a dialect reports as a loss. */
    static OpenCdcException misfit(String what) {
        return new OpenCdcException(Kind.UNREPRESENTABLE, what);
    }

    /** The failure of a value that its schema has no place for. */
    static OpenCdcException misfit(@Nullable Object value, String type) {
        return misfit((value == null ? "NULL" : "a value") + " that the schema's " + type + " cannot hold");
    }
}
