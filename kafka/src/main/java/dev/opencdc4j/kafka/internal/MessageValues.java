package dev.opencdc4j.kafka.internal;

import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Tombstone;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Writes an event as exactly one value, which is all that a serializer or a converter can return. */
public final class MessageValues {
    /** The writer's keys and tombstones are not used, so they are made cheaply, and no registry hears of them. */
    private static final Map<String, String> VALUES_ALONE = Map.of(
            "tombstones.on.delete", "false", "key.converter", "JsonConverter", "key.converter.schemas.enable", "false");

    private final String dialect;
    private final Function<String, EventWriter> writers;
    private final Untranslated untranslated;

    public MessageValues(Format format) {
        dialect = format.dialect();
        writers = format.with(format.settings().with(VALUES_ALONE)).writers();
        untranslated = new Untranslated(format.settings(), format.catalog());
    }

    /** The value of an event's message. The headers that it needs are set in {@code headers}. */
    public byte @Nullable [] write(String topic, @Nullable Headers headers, Event event) {
        if (event instanceof Tombstone) {
            return null;
        }
        List<Message> own = writers.apply(topic).write(event).messages();
        List<Message> messages = own.isEmpty() ? untranslated.write(event) : own;
        // A tombstone after the first message only lets Kafka forget a key.
        for (int i = 1; i < messages.size(); i++) {
            if (messages.get(i).value() != null) {
                throw new OpenCdcException(
                        Kind.LOSS,
                        "the " + dialect + " dialect needs " + messages.size() + " messages for this change, as for a"
                                + " new key, and there is room for one. Send each message of the dialect's writer with"
                                + " KafkaMessages.toRecord, or choose another dialect");
            }
        }
        Message message = messages.get(0);
        if (headers != null) {
            // Kafka Streams hands an input's headers on to its outputs.
            if (!own.isEmpty() && headers.lastHeader(Untranslated.HEADER) != null) {
                headers.remove(Untranslated.HEADER);
            }
            MessageHeaders.copy(message, false, headers);
        }
        return message.value();
    }
}
