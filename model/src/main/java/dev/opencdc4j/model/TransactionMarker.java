package dev.opencdc4j.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The start or the end of a transaction.
 *
 * @param metadata its {@link MetadataKey#TRANSACTION} is that of the transaction's changes
 * @param boundary which end
 * @param eventCount how many events the transaction has, where the source says
 * @param eventsByTable that count for each table, by the source's name for it
 */
public record TransactionMarker(
        Metadata metadata, Boundary boundary, @Nullable Long eventCount, Map<String, Long> eventsByTable)
        implements Event {
    public TransactionMarker {
        eventsByTable = Collections.unmodifiableMap(new LinkedHashMap<>(eventsByTable));
    }

    /** The two ends of a transaction. */
    public enum Boundary {
        BEGIN,
        END
    }
}
