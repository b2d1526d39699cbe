package dev.opencdc4j.kafka;

import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * The deserializer of {@link CdcSerde}, for a consumer's properties.
 *
 * @param <T> the type that the properties choose
 */
public final class CdcDeserializer<T> implements Deserializer<T> {
    private @Nullable Deserializer<T> chosen;

    /** For Kafka, which then calls {@link #configure}. */
    public CdcDeserializer() {}

    @Override
    public void configure(Map<String, ?> properties, boolean isKey) {
        chosen = CdcSerde.<T>describedBy(properties, isKey).deserializer();
    }

    @Override
    public @Nullable T deserialize(String topic, byte @Nullable [] data) {
        return CdcSerde.configured(chosen).deserialize(topic, data);
    }

    @Override
    public @Nullable T deserialize(String topic, Headers headers, byte @Nullable [] data) {
        return CdcSerde.configured(chosen).deserialize(topic, headers, data);
    }
}
