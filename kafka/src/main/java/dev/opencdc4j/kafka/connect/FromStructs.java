package dev.opencdc4j.kafka.connect;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.dialects.internal.connectjson.MessageWriter;
import dev.opencdc4j.dialects.internal.envelope.WireMessage;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.kafka.internal.Format;
import dev.opencdc4j.kafka.internal.KeyHandover;
import dev.opencdc4j.kafka.internal.MessageHeaders;
import dev.opencdc4j.kafka.internal.MessageKeys;
import dev.opencdc4j.kafka.internal.MessageValues;
import dev.opencdc4j.kafka.internal.structs.StructReader;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.value.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** The source side: Debezium's keys and values as a dialect's. */
final class FromStructs {
    /** A report on a snapshot's progress, which is no event and has a topic of its own. */
    private static final String NOTIFICATION = "io.debezium.connector.common.Notification";

    /** A struct, or raw bytes. */
    private static final KeyHandover<Optional<Object>> KEYS = new KeyHandover<>();

    private final Catalog catalog;
    private final StructReader structs;
    private final MessageKeys keys;
    private final ValueWriters values;
    private final MessageWriter json;
    private final MessageHeaders messages = new MessageHeaders();
    private final Memo<String, Metadata> tablesOfKeys = new Memo<>(8192);

    /** The latest event, if it is a delete whose key Debezium made up. */
    private @Nullable Delete keylessDelete;

    private record Delete(String topic, @Nullable Object key, ChangeRecord change, MessageValues writer) {}

    FromStructs(Format format) {
        catalog = format.catalog();
        structs = new StructReader(format.settings(), catalog);
        keys = new MessageKeys(format);
        values = new ValueWriters(format, structs);
        json = new MessageWriter(format.settings());
    }

    byte @Nullable [] key(String topic, @Nullable Headers headers, @Nullable Object key) {
        if (!(key instanceof Struct struct)) {
            Bytes raw = key == null ? null : raw(key);
            KEYS.leave(topic, headers, Optional.ofNullable(raw));
            return raw == null ? null : raw.toByteArray();
        }
        KEYS.leave(topic, headers, Optional.of(struct));
        String name = Objects.requireNonNullElse(struct.schema().name(), "");
        if (name.startsWith("io.debezium.connector.") && !name.endsWith(".Key")) {
            // That of a heartbeat, transaction marker, logical message, schema change or notification.
            return asJson(structs.toWire(struct), null).key();
        }
        Metadata metadata = tablesOfKeys.get(name.endsWith(".Key") ? name : topic, this::tableOfKey);
        return keys.write(
                topic, headers, metadata, structs.key(struct, metadata.table().orElse(null)));
    }

    private Message asJson(@Nullable WireStruct key, @Nullable WireStruct value) {
        return json.write(List.of(new WireMessage(null, key, value, Map.of(), false)))[0];
    }

    /** A transformation such as ExtractField has left one column of the key. */
    private static Bytes raw(Object key) {
        if (key instanceof byte[] bytes) {
            return Bytes.of(bytes);
        } else if (key instanceof String || key instanceof Number || key instanceof Boolean) {
            return Bytes.ofUtf8(key.toString());
        }
        throw OpenCdcException.expected(
                "a key that is a struct, text, a number or bytes",
                key.getClass().getName());
    }

    /** A key's struct is called {@code prefix.schema.table.Key}, to whichever topic its record is routed. */
    private Metadata tableOfKey(String name) {
        String topic = name.replaceFirst("\\.Key$", "");
        return Metadata.builder()
                .table(structs.tableOf(topic))
                .put("debezium.source.name", topic.replaceFirst("(\\.[^.]*){1,2}$", ""))
                .build();
    }

    byte @Nullable [] value(String topic, @Nullable Headers headers, @Nullable Object value) {
        Optional<Object> key = KEYS.take(topic, headers);
        Object data = key == null ? null : key.orElse(null);
        Delete previous = keylessDelete;
        keylessDelete = null;
        if (value == null) {
            // Under REPLICA IDENTITY USING INDEX the tombstone would delete row 0. Its delete, said twice, is harmless.
            return previous != null && previous.topic.equals(topic) && Objects.equals(previous.key, data)
                    ? previous.writer.write(topic, headers, previous.change)
                    : null;
        }
        if (!(value instanceof Struct struct)) {
            throw StructReader.notAnEnvelope("a " + value.getClass().getSimpleName());
        }
        if (NOTIFICATION.equals(struct.schema().name())) {
            return asJson(null, structs.toWire(struct)).value();
        }
        Event event = structs.read(messages.message(null, null, headers).withTopic(topic), data, struct);
        MessageValues writer = values.of(event, data, struct);
        if (event instanceof ChangeRecord change) {
            if (key == null && change.metadata().table().flatMap(catalog::find).isEmpty()) {
                throw new OpenCdcException(
                        Kind.SETTINGS,
                        "a change needs its key, which a value converter does not see; set key.converter to "
                                + OpenCdcConverter.class.getName() + " too, or give the table in "
                                + Format.CATALOG_FILE);
            }
            if (change.operation() == Operation.DELETE
                    && change.key() instanceof StructuredData columns
                    && !columns.isWhole()) {
                keylessDelete = new Delete(topic, data, change, writer);
            }
        }
        return writer.write(topic, headers, event);
    }
}
