package dev.opencdc4j.kafka;

import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * The serializer of {@link CdcSerde}, for a producer's properties.
 *
 * @param <T> the type that the properties choose
 */
public final class CdcSerializer<T> implements Serializer<T> {
    private @Nullable Serializer<T> chosen;

    /** For Kafka, which then calls {@link #configure}. */
    public CdcSerializer() {}

    @Override
    public void configure(Map<String, ?> properties, boolean isKey) {
        chosen = CdcSerde.<T>describedBy(properties, isKey).serializer();
    }

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable T data) {
        return CdcSerde.configured(chosen).serialize(topic, data);
    }

    @Override
    public byte @Nullable [] serialize(String topic, Headers headers, @Nullable T data) {
        return CdcSerde.configured(chosen).serialize(topic, headers, data);
    }
}
