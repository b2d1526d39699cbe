package dev.opencdc4j.dialects.internal.envelope;

import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT64;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.STRING;
import static dev.opencdc4j.model.ColumnState.ABSENT;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Field;
import dev.opencdc4j.dialects.internal.connect.InferredSchemas;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.dialects.internal.connect.WireStruct.Shape;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.StructuredData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What an event's metadata makes of an envelope: its source, transaction, times, headers and unknown members. */
final class OutgoingEnvelope {
    static final Shape TRANSACTION = new Shape(
            "event.block",
            List.of(STRING.required("id"), INT64.required("total_order"), INT64.required("data_collection_order")));

    private static final Memo<String, Set<String>> OMISSIONS = new Memo<>(64);

    final OutgoingSource source;
    private final Map<String, String> entries;
    private final Set<String> omitted;
    /** When the connector read the event. */
    private final @Nullable Long nanos;

    OutgoingEnvelope(Metadata metadata, boolean snapshot) {
        source = new OutgoingSource(metadata, snapshot);
        entries = metadata.asMap();
        StructuredData row = metadata.asRow();
        nanos = source.slots.readAt < 0 ? null : OutgoingSource.integer(row.cell(source.slots.readAt));
        String names = EntrySlots.text(row, source.slots.omitted);
        omitted =
                names == null ? Set.of() : OMISSIONS.get(names, list -> Set.copyOf(Arrays.asList(list.split(",", -1))));
    }

    /** The envelope of a row event or a truncate, whose images are structs of {@code row}. */
    WireStruct rowEvent(
            String op, Shape row, @Nullable WireStruct before, @Nullable WireStruct after, EnvelopeShapes shapes) {
        WireStruct block = sourceBlock();
        @Nullable
        Object[] values = {
            before,
            after,
            block,
            transaction(),
            op,
            readAtMillis(),
            nanos == null ? null : Math.floorDiv(nanos, 1_000L),
            nanos
        };
        for (int i = 0; !omitted.isEmpty() && i < values.length; i++) {
            boolean derived = i >= Envelope.MEMBERS.indexOf("ts_us") || i == Envelope.MEMBERS.indexOf("source");
            if ((values[i] == null || derived) && omitted.contains(Envelope.MEMBERS.get(i))) {
                values[i] = ABSENT;
            }
        }
        if (source.envelopeEntries.isEmpty()) {
            return shapes.of(row, block.shape(), List.of()).of(values);
        }
        List<Field> others = new ArrayList<>();
        List<@Nullable Object> all = new ArrayList<>(Arrays.asList(values));
        forEachOther((field, value) -> {
            others.add(field);
            all.add(value);
        });
        return shapes.of(row, block.shape(), others).of(all.toArray());
    }

    WireStruct sourceBlock() {
        return source.toStruct(omitted);
    }

    @Nullable
    Long readAtMillis() {

        return nanos == null ? null : Math.floorDiv(nanos, 1_000_000L);
    }

    @Nullable
    WireStruct transaction() {
        if (source.envelopeEntries.isEmpty()) {
            return null;
        }
        String id = entries.get(Envelope.TRANSACTION + "id");
        Long order = OutgoingSource.integer(entries.get(Envelope.TRANSACTION + "total_order"));
        Long orderInTable = OutgoingSource.integer(entries.get(Envelope.TRANSACTION + "data_collection_order"));
        return id == null || order == null || orderInTable == null ? null : TRANSACTION.of(id, order, orderInTable);
    }

    /** The envelope's members that only the metadata holds. */
    void forEachOther(BiConsumer<Field, @Nullable Object> visitor) {
        forEachUnder(Envelope.MEMBER, (name, json) -> {
            Object plain = Json.DEFAULT.parse(json);
            visitor.accept(InferredSchemas.of(Collections.singletonList(plain)).as(name), plain);
        });
    }

    Map<String, Object> headers() {
        if (source.envelopeEntries.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> headers = new LinkedHashMap<>();
        forEachUnder(Envelope.HEADER, headers::put);
        return headers;
    }

    private void forEachUnder(String prefix, BiConsumer<String, String> visitor) {
        source.envelopeEntries.forEach((key, text) -> {
            if (key.startsWith(prefix)) {
                visitor.accept(key.substring(prefix.length()), text);
            }
        });
    }
}
