package dev.opencdc4j.dialects.opencdc;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.RecordReader;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.value.Bytes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the event that a record has as its payload, as Conduit's unwrap processors do, but with exact values. */
final class Unwrapper implements EventReader {
    private static final String DIALECT = "opencdc.unwrap";
    private static final String FIELD = "opencdc.unwrap.field";
    private static final List<String> DIALECTS = List.of("debezium", "debezium-flat", OpenCdcProvider.NAME);

    /** Conduit's Kafka connector has a message's headers under this. */
    private static final String HEADER = "kafka.header.";

    private final EventReader outer;
    private final EventReader inner;
    private final boolean keepsOuterMetadata;
    private final @Nullable String field;

    static boolean isAskedFor(Settings settings) {
        return settings.get(DIALECT).isPresent() || settings.get(FIELD).isPresent();
    }

    Unwrapper(Settings settings, Catalog catalog) {
        String dialect = settings.choice(DIALECT, DIALECTS)
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS,
                        "the setting " + FIELD + " needs " + DIALECT + ", one of " + String.join(", ", DIALECTS)));
        outer = new OpenCdcReader(without(settings, Settings.TABLE), Catalog.empty());
        inner = Dialects.named(dialect, without(settings, DIALECT, FIELD, RecordReader.RAW_AS_TEXT))
                .reader(catalog);
        keepsOuterMetadata = !dialect.equals(OpenCdcProvider.NAME);
        field = settings.get(FIELD).orElse(null);
    }

    private static Settings without(Settings settings, String... keys) {
        Map<String, String> rest = new HashMap<>(settings.asMap());
        Arrays.stream(keys).forEach(rest::remove);
        return Settings.of(rest);
    }

    @Override
    public List<Event> read(Message message) {
        try {
            if (message.value() == null) {
                return inner.read(message.topic()
                        .map(Message.of(message.key(), null)::withTopic)
                        .orElse(message));
            }
            ChangeRecord wrapper =
                    (ChangeRecord) outer.read(Message.of(message.value())).get(0);
            return readWrapped(wrapper, message).stream()
                    .map(event -> event instanceof ChangeRecord change ? inPlaceOf(wrapper, change) : event)
                    .toList();
        } catch (OpenCdcException e) {
            message.place().ifPresent(e::at);
            throw e;
        }
    }

    /** The wrapper's collection is the topic that the event was read from. */
    private List<Event> readWrapped(ChangeRecord wrapper, Message message) {
        Map<String, Bytes> headers = new TreeMap<>();
        wrapper.metadata().asMap().forEach((name, text) -> {
            if (name.startsWith(HEADER)) {
                headers.put(name.substring(HEADER.length()), Bytes.ofUtf8(text));
            }
        });
        Data key = wrapper.key();
        Bytes value = wrapped(wrapper.payload().after());
        Message bare = Message.of(
                        key == null ? null : key.bytes().toByteArray(),
                        value == null || value.size() == 0 ? null : value.toByteArray())
                .withHeaders(headers);
        try {
            return inner.read(wrapper.metadata()
                    .get(MetadataKey.COLLECTION)
                    .or(message::topic)
                    .map(bare::withTopic)
                    .orElse(bare));
        } catch (OpenCdcException e) {
            throw e.at("the event in /payload/after" + (field == null ? "" : "/" + field));
        }
    }

    private @Nullable Bytes wrapped(@Nullable Data after) {
        if (after == null || field == null) {
            return after == null ? null : after.bytes();
        }
        Object cell = after instanceof StructuredData row ? row.cell(field) : ColumnState.ABSENT;
        if (cell instanceof ColumnState) {
            throw new OpenCdcException(
                            Kind.MALFORMED,
                            "expected structured data with the field " + OpenCdcException.excerpt(field) + " that "
                                    + FIELD + " names")
                    .atPointer("/payload/after");
        }
        return cell == null ? null : Bytes.ofUtf8(cell instanceof String text ? text : JsonOut.text(cell));
    }

    private ChangeRecord inPlaceOf(ChangeRecord wrapper, ChangeRecord change) {
        Metadata metadata = change.metadata();
        if (keepsOuterMetadata) {
            Map<String, String> merged = new HashMap<>(wrapper.metadata().asMap());
            merged.keySet().removeIf(Unwrapper::describesWrapper);
            merged.putAll(metadata.asMap());
            metadata = Metadata.of(merged);
        }
        return new ChangeRecord(wrapper.position(), change.operation(), metadata, keyOf(change), change.payload());
    }

    private static boolean describesWrapper(String entry) {
        return entry.startsWith("opencdc4j.")
                || entry.startsWith("opencdc.key.schema.")
                || entry.startsWith("opencdc.payload.schema.");
    }

    /** <code>{"payload":27}</code> is a wrapped raw key, unless the row has a column of that name. */
    private static @Nullable Data keyOf(ChangeRecord change) {
        Data row = change.payload().after() != null
                ? change.payload().after()
                : change.payload().before();
        if (change.key() instanceof StructuredData key
                && key.asMap().keySet().equals(Set.of("payload"))
                && row instanceof StructuredData columns
                && columns.state("payload") == ColumnState.ABSENT) {
            Object value = key.get("payload");
            return value == null ? null : new RawData(Bytes.ofUtf8(value.toString()));
        }
        return change.key();
    }
}
