package dev.opencdc4j.kafka.internal;

import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Passes a record's key from the object that converts it to the one that converts its value. Kafka makes the two
 * apart, but calls them one after the other, on one thread and with the same headers.
 *
 * @param <T> what is passed
 */
public final class KeyHandover<T> {
    @SuppressWarnings("ThreadLocalUsage") // Each handover is itself a constant.
    private final ThreadLocal<@Nullable Left<T>> left = new ThreadLocal<>();

    private record Left<T>(String topic, @Nullable Headers headers, T key) {}

    public void leave(String topic, @Nullable Headers headers, T key) {
        left.set(new Left<>(topic, headers, key));
    }

    /** What was left for this very record; null if its key went through something else. */
    @SuppressWarnings("ReferenceEquality") // The headers stand for the record.
    public @Nullable T take(String topic, @Nullable Headers headers) {
        Left<T> found = left.get();
        left.set(null);
        return found != null && found.headers == headers && found.topic.equals(topic) ? found.key : null;
    }
}
