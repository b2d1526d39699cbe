package dev.opencdc4j.dialects.internal.envelope;

import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where metadata of one layout has the entries that a writer of envelopes asks every event for; -1 where it has not. */
final class EntrySlots {
    /** An entry that the envelope, its headers or its rows say. */
    static final int SAID_ELSEWHERE = -2;

    /** An entry that is none of the connector's members. */
    static final int NO_MEMBER = -1;

    private static final Memo<RowLayout, EntrySlots> KNOWN = new Memo<>(1 << 20, slots -> slots.layout.weight());

    private static final Set<String> NOT_IN_SOURCE = Set.of(
            MetadataKey.READ_AT.name(),
            MetadataKey.UNDECODED.name(),
            MetadataKey.PREVIOUS_KEY.name(),
            MetadataKey.NEXT_KEY.name(),
            Envelope.OMITTED);

    final int connector;
    final int serverName;
    final int readAt;
    final int omitted;
    final boolean hasLogFile;
    final boolean undecoded;
    final boolean hasOtherKey;
    private final RowLayout layout;
    private final Map<SourceFields, int[]> members = new EnumMap<>(SourceFields.class);

    private EntrySlots(RowLayout layout) {
        this.layout = layout;
        connector = layout.slotOf(MetadataKey.CONNECTOR.name());
        serverName = layout.slotOf(OtherEvents.SERVER_NAME);
        readAt = layout.slotOf(MetadataKey.READ_AT.name());
        omitted = layout.slotOf(Envelope.OMITTED);
        hasLogFile = has(MetadataKey.LOG_FILE);
        undecoded = has(MetadataKey.UNDECODED);
        hasOtherKey = has(MetadataKey.PREVIOUS_KEY) || has(MetadataKey.NEXT_KEY);
        for (SourceFields family : SourceFields.values()) {
            List<String> entries =
                    family.fields().stream().map(field -> entryOf(field.name())).toList();
            members.put(
                    family,
                    layout.names().stream()
                            .mapToInt(name -> NOT_IN_SOURCE.contains(name)
                                    ? SAID_ELSEWHERE
                                    : isForeignLog(name, family) ? NO_MEMBER : entries.indexOf(name))
                            .toArray());
        }
    }

    static EntrySlots of(StructuredData entries) {
        return KNOWN.get(entries.layout(), EntrySlots::new);
    }

    static @Nullable String text(StructuredData entries, int slot) {
        return slot < 0 ? null : String.valueOf(entries.cell(slot));
    }

    /** For each slot, the index of the connector's member that it becomes. The array must be left as it is. */
    int[] members(SourceFields family) {
        return Objects.requireNonNull(members.get(family));
    }

    boolean has(MetadataKey<?> key) {
        return layout.slotOf(key.name()) >= 0;
    }

    private static String entryOf(String member) {
        return switch (member) {
            case "connector" -> MetadataKey.CONNECTOR.name();
            case "db" -> MetadataKey.DATABASE.name();
            case "schema" -> MetadataKey.SCHEMA.name();
            case "table" -> MetadataKey.COLLECTION.name();
            case "ts_ns" -> MetadataKey.CREATED_AT.name();
            case "txId", "gtid" -> MetadataKey.TRANSACTION.name();
            case "lsn", "pos" -> MetadataKey.LOG_OFFSET.name();
            case "file" -> MetadataKey.LOG_FILE.name();
            case "row" -> MetadataKey.LOG_ROW.name();
            default -> Source.PREFIX + member;
        };
    }

    /** A position with a file or a row is no LSN, and one without a file is no binlog's. */
    private boolean isForeignLog(String name, SourceFields family) {
        return name.startsWith("opencdc4j.log.")
                && (family == SourceFields.BINLOG ? !hasLogFile : hasLogFile || has(MetadataKey.LOG_ROW));
    }
}
