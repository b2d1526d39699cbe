package dev.opencdc4j.typed;

import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.value.Bytes;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a repeated event from an equal row, which only a table without a key needs. Equal rows of one snapshot or
 * one COPY have the same position too, but they come in one run at one place in the log, so the n-th of them in a run
 * is a repeat only if an earlier run has had n.
 */
final class Redelivery {
    private final Map<Bytes, Integer> applied = new HashMap<>();
    private Map<Bytes, Integer> inThisRun = new HashMap<>();
    private Set<Delivery> deliveries = new HashSet<>();
    private @Nullable LogPosition run;

    /** A connector that reads the clock in nanoseconds gives equal rows different times, and a copy the same. */
    private record Delivery(Bytes position, Instant readAt) {}

    /** Notes a change, and says whether it has been applied before. Without a log position nothing is a repeat. */
    boolean isRepeat(ChangeRecord change) {
        LogPosition log = change.metadata().log().orElse(null);
        if (log == null || change.position().equals(Position.NONE)) {
            return false;
        }
        if (!log.equals(run)) {
            run = log;
            inThisRun = new HashMap<>();
            deliveries = new HashSet<>();
        }
        Bytes position = change.position().bytes();
        Instant readAt = change.metadata().readAt().orElse(Instant.EPOCH);
        if (readAt.getNano() % 1000 != 0 && !deliveries.add(new Delivery(position, readAt))) {
            return true;
        }
        int occurrence = mayRecur(change, log) ? inThisRun.merge(position, 1, Integer::sum) : 1;
        if (occurrence <= applied.getOrDefault(position, 0)) {
            return true;
        }
        applied.put(position, occurrence);
        return false;
    }

    /** A binlog numbers its rows, and PostgreSQL gives each update and delete an LSN of its own. */
    private static boolean mayRecur(ChangeRecord change, LogPosition log) {
        return switch (change.operation()) {
            case SNAPSHOT -> true;
            case CREATE -> log.file().isEmpty();
            case UPDATE, DELETE ->
                log.file().isEmpty()
                        && !change.metadata()
                                .get(MetadataKey.CONNECTOR)
                                .orElse("")
                                .equals(Database.POSTGRESQL.id());
        };
    }
}
