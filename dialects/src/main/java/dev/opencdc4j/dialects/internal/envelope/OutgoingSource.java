package dev.opencdc4j.dialects.internal.envelope;

import static dev.opencdc4j.model.ColumnState.ABSENT;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Field;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The inverse of {@link Source}: an event's metadata as a {@code source} block, and what of it goes elsewhere. */
final class OutgoingSource {
    /** Entries that the envelope, its headers or its rows say. */
    private static final Set<String> SAID_ELSEWHERE = Set.of(
            MetadataKey.READ_AT.name(),
            MetadataKey.UNDECODED.name(),
            MetadataKey.PREVIOUS_KEY.name(),
            MetadataKey.NEXT_KEY.name(),
            Envelope.OMITTED);
    /** For each connector, the index of the member that a metadata entry becomes. */
    private static final Map<SourceFields, Map<String, Integer>> INDEXES = new EnumMap<>(SourceFields.class);

    private static final Memo<ShapeKey, WireStruct.Shape> SHAPES = new Memo<>(256);
    private static final int TS_MS = 3;
    private static final int SNAPSHOT = 4;
    private static final int TS_US = 7;
    private static final int TS_NS = 8;

    static {
        for (SourceFields family : SourceFields.values()) {
            Map<String, Integer> indexes = new HashMap<>();
            for (Field field : family.fields()) {
                indexes.put(metadataKey(field.name()), indexes.size());
            }
            INDEXES.put(family, indexes);
        }
    }

    /** The entries under {@code debezium.transaction.}, {@code debezium.header.} and {@code debezium.envelope.}. */
    SortedMap<String, String> envelopeEntries = Collections.emptySortedMap();

    private final Map<String, String> entries;
    private final SourceFields family;
    private final @Nullable Object[] values;
    private SortedMap<String, Object> extras = Collections.emptySortedMap();

    /** Two bits a member: whether it is left out, and whether it is null. */
    private record ShapeKey(SourceFields family, @Nullable String connector, long states, List<Field> extras) {}

    OutgoingSource(Metadata metadata, boolean snapshot) {
        entries = metadata.asMap();
        family = SourceFields.of(
                entries.get(MetadataKey.CONNECTOR.name()), entries.containsKey(MetadataKey.LOG_FILE.name()));
        values = new Object[family.fields().size()];
        Map<String, Integer> indexes = Objects.requireNonNull(INDEXES.get(family));
        entries.forEach((key, text) -> {
            Integer index = indexes.get(key);
            Object value = index == null
                    ? null
                    : family.fields().get(index).schema().type().isInteger()
                            ? integer(text)
                            : text.isEmpty() ? null : text;
            if (index != null && value != null && !isForeignLog(key)) {
                values[index] = value;
            } else if (!SAID_ELSEWHERE.contains(key)) {
                place(key, text);
            }
        });
        if (values[TS_NS] instanceof Long nanos) {
            values[TS_US] = Math.floorDiv(nanos, 1_000L);
        }
        values[TS_MS] = values[TS_NS] instanceof Long nanos ? Math.floorDiv(nanos, 1_000_000L) : 0L;
        if (values[SNAPSHOT] == null) {
            values[SNAPSHOT] = entries.containsKey(MetadataKey.SNAPSHOT_START.name()) && snapshot
                    ? "first_in_data_collection"
                    : entries.containsKey(MetadataKey.SNAPSHOT_END.name()) && snapshot
                            ? "last_in_data_collection"
                            : String.valueOf(snapshot);
        }
    }

    private static String metadataKey(String member) {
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
    private boolean isForeignLog(String key) {
        if (!key.startsWith("opencdc4j.log.")) {
            return false;
        }
        boolean hasFile = entries.containsKey(MetadataKey.LOG_FILE.name());
        return family == SourceFields.BINLOG ? !hasFile : hasFile || entries.containsKey(MetadataKey.LOG_ROW.name());
    }

    /** An entry that is none of the connector's members. */
    private void place(String key, String text) {
        if (key.startsWith(Envelope.TRANSACTION)
                || key.startsWith(Envelope.HEADER)
                || key.startsWith(Envelope.MEMBER)) {
            envelopeEntries = envelopeEntries.isEmpty() ? new TreeMap<>() : envelopeEntries;
            envelopeEntries.put(key, text);
        } else if (key.equals(MetadataKey.SCHEMA.name())) {
            add("schema", text);
        } else if (key.startsWith(Source.PREFIX)
                && key.indexOf('.', Source.PREFIX.length()) < 0
                && !isMember(key.substring(Source.PREFIX.length()))) {
            add(key.substring(Source.PREFIX.length()), text);
        } else if (!followsFromOthers(key, text)) {
            add(key.indexOf('.') < 0 || key.startsWith(Source.ESCAPE) ? Source.ESCAPE + key : key, text);
        }
    }

    private boolean isMember(String name) {
        return family.fields().stream().anyMatch(field -> field.name().equals(name));
    }

    private boolean followsFromOthers(String key, String text) {
        String commit = entries.get(Source.PREFIX + "commit_lsn");
        if (key.startsWith("opencdc4j.log.")) {
            return commit != null || entries.containsKey(Source.PREFIX + "scn");
        }
        return key.equals(MetadataKey.SNAPSHOT_START.name())
                || key.equals(MetadataKey.SNAPSHOT_END.name())
                || (key.equals(MetadataKey.TRANSACTION.name()) && text.equals(commit));
    }

    void add(String member, String text) {
        extras = extras.isEmpty() ? new TreeMap<>() : extras;
        extras.put(member, text);
    }

    /** Whether the event is one of Debezium's own, whose required members are then empty and not null. */
    boolean isDebeziums() {
        return values[0] != null;
    }

    boolean isBinlog() {
        return family == SourceFields.BINLOG;
    }

    /** The block, without the members that the event did not have when it was read. */
    WireStruct toStruct(Set<String> omitted) {
        List<Field> fields = family.fields();
        @Nullable Object[] all = Arrays.copyOf(values, values.length + extras.size());
        long states = 0;
        for (int i = 0; i < values.length; i++) {
            Field field = fields.get(i);
            if (!omitted.isEmpty() && omitted.contains("source." + field.name())) {
                all[i] = ABSENT;
                states |= 2L << (2 * i);
            } else if (all[i] == null && !field.schema().optional()) {
                all[i] = field.name().equals("row") && entries.containsKey(MetadataKey.LOG_FILE.name())
                        ? (Object) 0L
                        : isDebeziums() && field.schema().type() == Type.STRING ? "" : null;
                states |= all[i] == null ? 1L << (2 * i) : 0;
            }
        }
        List<Field> extraFields = new ArrayList<>(extras.size());
        extras.forEach((name, text) -> {
            all[values.length + extraFields.size()] = text;
            extraFields.add(Type.STRING.optional(name));
        });
        return SHAPES.get(
                        new ShapeKey(family, entries.get(MetadataKey.CONNECTOR.name()), states, extraFields),
                        OutgoingSource::shape)
                .of(all);
    }

    private static WireStruct.Shape shape(ShapeKey key) {
        List<Field> fields = new ArrayList<>();
        for (Field field : key.family.fields()) {
            boolean lacking = ((key.states >> (2 * fields.size())) & 3) != 0;
            fields.add(lacking ? field.schema().withOptional(true).as(field.name()) : field);
        }
        fields.addAll(key.extras);
        return new WireStruct.Shape(
                "io.debezium.connector." + (key.connector == null ? "common" : key.connector) + ".Source", fields);
    }

    /** The number from 0 up that is written exactly so, or null. Anything else travels as text. */
    static @Nullable Long integer(@Nullable String text) {
        if (text == null || text.isEmpty() || text.length() > 19 || (text.charAt(0) == '0' && text.length() > 1)) {
            return null;
        }
        long value = 0;
        for (int i = 0; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return null;
            }
            value = value * 10 + digit;
        }
        return value < 0 ? null : value;
    }
}
