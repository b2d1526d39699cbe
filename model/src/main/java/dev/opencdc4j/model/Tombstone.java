package dev.opencdc4j.model;

import org.jspecify.annotations.Nullable;

/**
 * A message without a value, which lets Kafka forget a key. After that key's delete it adds nothing; alone, as on a
 * compacted topic, it is the delete.
 *
 * @param metadata names the table if the topic or the caller does
 * @param key the key, if the message has one
 */
public record Tombstone(Metadata metadata, @Nullable Data key) implements Event {
    /** Whether it has a key that the source really sent. A table without a key has tombstones too. */
    public boolean namesRow() {
        return key instanceof StructuredData columns ? columns.isWhole() : key != null;
    }

    /** The delete that a lone tombstone stands for. */
    public ChangeRecord toDelete() {
        return ChangeRecord.of(Operation.DELETE, metadata, key, Change.NONE);
    }
}
