package dev.opencdc4j.dialect;

import dev.opencdc4j.internal.cache.Recent;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.value.Bytes;
import java.util.List;
import java.util.Optional;

/**
 * The one piece of state that converting a stream needs: a tombstone that follows its delete adds nothing, and a lone
 * one is a delete. Use one filter for a stream, on one thread.
 */
public final class TombstoneFilter {
    private final Recent<List<Object>, Boolean> deletes = new Recent<>(4096);

    /** Whether {@code event}, read from {@code message}, says anything new. Pass every event, in order. */
    public boolean keeps(Message message, Event event) {
        if (event instanceof Tombstone tombstone) {
            boolean follows = identity(message).map(deletes::remove).isPresent();
            return !follows && tombstone.namesRow();
        }
        if (event instanceof ChangeRecord change && change.operation() == Operation.DELETE) {
            identity(message).ifPresent(row -> deletes.put(row, true));
        } else if (!deletes.isEmpty()) {
            identity(message).ifPresent(deletes::remove);
        }
        return true;
    }

    /** What Kafka compacts by. */
    private static Optional<List<Object>> identity(Message message) {
        return Optional.ofNullable(message.key()).map(key -> List.of(message.topic(), Bytes.of(key)));
    }
}
