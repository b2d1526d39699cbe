package dev.opencdc4j.model;

import dev.opencdc4j.Experimental;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Conduit's OpenCDC record: one change to one row.
 *
 * @param position identifies the record within its source
 * @param operation what happened
 * @param metadata where and when
 * @param key identifies the row, if the table has a key
 * @param payload the row before and after
 */
public record ChangeRecord(
        Position position,
        Operation operation,
        Metadata metadata,
        @Nullable Data key,
        Change payload) implements Event {
    public ChangeRecord {
        Objects.requireNonNull(position, "position");
        Objects.requireNonNull(operation, "operation");
        Objects.requireNonNull(metadata, "metadata");
        Objects.requireNonNull(payload, "payload");
    }

    /** A record whose position follows from its other parts: the same for the same change, and different for others. */
    public static ChangeRecord of(Operation operation, Metadata metadata, @Nullable Data key, Change payload) {
        return new ChangeRecord(Position.derive(operation, metadata, key, payload), operation, metadata, key, payload);
    }

    /** Reads OpenCDC JSON. Values stay as JSON has them; the {@code opencdc} dialect types them by a catalog. */
    public static ChangeRecord fromJson(byte[] json) {
        return RecordReader.read(json);
    }

    /** OpenCDC JSON in UTF-8, byte for byte as Conduit writes it. Metadata names the unavailable columns. */
    public byte[] toJson() {
        return RecordWriter.write(this, Map.of(), false);
    }

    /** Whether the source gave this record a position other than the one that {@link #of} would. */
    @Experimental
    public boolean hasOwnPosition() {
        return !position.derived && !position.equals(Position.derive(operation, metadata, key, payload));
    }

    public ChangeRecord withMetadata(Metadata other) {
        return new ChangeRecord(position, operation, other, key, payload);
    }
}
