package dev.opencdc4j.dialects.internal.envelope;

import dev.opencdc4j.dialects.internal.connect.WireStruct;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Debezium message before a converter has made bytes of it.
 *
 * @param topic where Debezium would send it, or null if the event names no table
 * @param key a {@link WireStruct}, raw {@code Bytes}, or null
 * @param value the envelope, or null for a tombstone
 * @param headers each a {@link WireStruct} or text
 * @param undecoded whether the rows' values were never decoded, so that their schemas say nothing
 */
public record WireMessage(
        @Nullable String topic,
        @Nullable Object key,
        @Nullable WireStruct value,
        Map<String, Object> headers,
        boolean undecoded) {
    public WireMessage withValue(@Nullable WireStruct other) {
        return new WireMessage(topic, key, other, headers, undecoded);
    }
}
