package dev.opencdc4j.typed;

import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.StructuredData;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Under a DEFERRABLE primary key, two rows share a key for a moment: {@code SET id = id + 1} creates row 2 before it
 * deletes the old row 2. That delete, and its tombstone, must leave the new row alone. Such a table is REPLICA
 * IDENTITY FULL, so the delete shows which of the two it means.
 */
final class SharedKeys {
    private String transaction = "";
    private Map<Object, StructuredData> displaced = new HashMap<>();
    private final Set<Object> spared = new HashSet<>();

    /** Notes that a create took the key of a row that was written before it. */
    void displace(Object id, StructuredData earlier, Metadata create) {
        String current = create.get(MetadataKey.TRANSACTION).orElse("");
        if (!current.equals(transaction)) {
            transaction = current;
            displaced = new HashMap<>();
        }
        if (!current.isEmpty()) {
            displaced.put(id, earlier);
        }
    }

    /** Whether a delete is that of a row which a create of its transaction has displaced. */
    boolean takesDisplaced(Object id, StructuredData before, Metadata delete) {
        boolean takes = displaced.remove(id, before)
                && transaction.equals(delete.get(MetadataKey.TRANSACTION).orElse(""));
        if (takes) {
            spared.add(id);
        } else {
            spared.remove(id);
        }
        return takes;
    }

    /** Notes another delete that has left its key's row alone. */
    void spare(Object id) {
        spared.add(id);
    }

    /** Whether a tombstone follows such a delete. */
    boolean spares(Object id) {
        return spared.remove(id);
    }
}
