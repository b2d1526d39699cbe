package dev.opencdc4j.dialects.internal.envelope;

import static dev.opencdc4j.model.ColumnState.ABSENT;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Field;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.StructuredData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The inverse of {@link Source}: an event's metadata as a {@code source} block, and what of it goes elsewhere. */
final class OutgoingSource {

    private static final Memo<ShapeKey, WireStruct.Shape> SHAPES = new Memo<>(256);
    private static final int TS_MS = 3;
    private static final int SNAPSHOT = 4;
    private static final int TS_US = 7;
    private static final int TS_NS = 8;

    /** The entries under {@code debezium.transaction.}, {@code debezium.header.} and {@code debezium.envelope.}. */
    SortedMap<String, String> envelopeEntries = Collections.emptySortedMap();

    final EntrySlots slots;
    private final Map<String, String> entries;
    private final @Nullable String connector;
    private final SourceFields family;
    private final @Nullable Object[] values;
    private SortedMap<String, Object> extras = Collections.emptySortedMap();

    /** Two bits a member: whether it is left out, and whether it is null. */
    private record ShapeKey(SourceFields family, @Nullable String connector, long states, List<Field> extras) {}

    OutgoingSource(Metadata metadata, boolean snapshot) {
        entries = metadata.asMap();
        StructuredData row = metadata.asRow();
        slots = EntrySlots.of(row);
        connector = EntrySlots.text(row, slots.connector);
        family = SourceFields.of(connector, slots.hasLogFile);
        values = new Object[family.fields().size()];
        int[] members = slots.members(family);
        for (int slot = 0; slot < members.length; slot++) {
            int member = members[slot];
            Object value =
                    member < 0 ? null : family.isInteger(member) ? integer(row.cell(slot)) : text(row.cell(slot));
            if (value != null) {
                values[member] = value;
            } else if (member != EntrySlots.SAID_ELSEWHERE) {
                place(row.layout().names().get(slot), String.valueOf(row.cell(slot)));
            }
        }
        if (values[TS_NS] instanceof Long nanos) {
            values[TS_US] = Math.floorDiv(nanos, 1_000L);
        }
        values[TS_MS] = values[TS_NS] instanceof Long nanos ? Math.floorDiv(nanos, 1_000_000L) : 0L;
        if (values[SNAPSHOT] == null) {
            values[SNAPSHOT] = snapshot && slots.has(MetadataKey.SNAPSHOT_START)
                    ? "first_in_data_collection"
                    : snapshot && slots.has(MetadataKey.SNAPSHOT_END)
                            ? "last_in_data_collection"
                            : String.valueOf(snapshot);
        }
    }

    private static @Nullable String text(@Nullable Object entry) {
        String text = String.valueOf(entry);
        return text.isEmpty() ? null : text;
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

    /** The block, without the members that the event did not have when it was read. This is the last call. */
    WireStruct toStruct(Set<String> omitted) {
        List<Field> fields = family.fields();
        @Nullable Object[] all = extras.isEmpty() ? values : Arrays.copyOf(values, values.length + extras.size());
        boolean debeziums = isDebeziums();
        long states = 0;
        for (int i = 0; i < values.length; i++) {
            if (!omitted.isEmpty() && omitted.contains("source." + fields.get(i).name())) {
                all[i] = ABSENT;
                states |= 2L << (2 * i);
            } else if (all[i] == null && !fields.get(i).schema().optional()) {
                all[i] = fields.get(i).name().equals("row") && slots.hasLogFile
                        ? (Object) 0L
                        : debeziums && !family.isInteger(i) ? "" : null;
                states |= all[i] == null ? 1L << (2 * i) : 0;
            }
        }
        List<Field> extraFields = extras.isEmpty() ? List.of() : new ArrayList<>();
        extras.forEach((name, text) -> {
            all[values.length + extraFields.size()] = text;
            extraFields.add(Type.STRING.optional(name));
        });
        return SHAPES.get(new ShapeKey(family, connector, states, extraFields), OutgoingSource::shape)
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

    /** The number from 0 up that an entry is, or spells exactly so; else null. Anything else travels as text. */
    static @Nullable Long integer(@Nullable Object entry) {
        if (entry instanceof Long number) {
            return number < 0 ? null : number;
        }
        if (!(entry instanceof String text)
                || text.isEmpty()
                || text.length() > 19
                || (text.charAt(0) == '0' && text.length() > 1)) {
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
