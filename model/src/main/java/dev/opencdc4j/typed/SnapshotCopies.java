package dev.opencdc4j.typed;

import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.table.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Debezium's snapshot reads a partitioned table and then each partition, so a row comes under several names. Equal
 * rows are always in one partition, so the table has as many of them as any one name brings.
 */
final class SnapshotCopies {
    private Map<List<?>, Map<TableName, Integer>> counts = new HashMap<>();
    private @Nullable LogPosition snapshot;

    /** Notes a row of a snapshot, and says whether it has come under another name. */
    boolean isCopy(List<?> values, Metadata origin) {
        LogPosition log = origin.log().orElse(null);
        TableName source = origin.table().orElse(null);
        if (log == null || source == null) {
            return false;
        } else if (!log.equals(snapshot)) {
            snapshot = log;
            counts = new HashMap<>();
        }
        Map<TableName, Integer> byName = counts.computeIfAbsent(values, first -> new HashMap<>(2));
        int known = byName.isEmpty() ? 0 : Collections.max(byName.values());
        return byName.merge(source, 1, Integer::sum) <= known;
    }
}
