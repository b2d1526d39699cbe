package dev.opencdc4j.dialect;

import dev.opencdc4j.value.Bytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What travels on a topic: a key, a value and headers. Like Kafka's own records, a message shares its two arrays
 * with the caller, who must leave them alone while it is in use. The events read from it keep neither.
 */
public final class Message {
    private final byte @Nullable [] key;
    private final byte @Nullable [] value;
    private final Map<String, Bytes> headers;
    private final @Nullable String topic;
    private final int partition;
    private final long offset;

    private Message(
            byte @Nullable [] key,
            byte @Nullable [] value,
            Map<String, Bytes> headers,
            @Nullable String topic,
            int partition,
            long offset) {
        this.key = key;
        this.value = value;
        this.headers = headers;
        this.topic = topic;
        this.partition = partition;
        this.offset = offset;
    }

    /** A message of these bytes; a null value makes it a tombstone. */
    public static Message of(byte @Nullable [] key, byte @Nullable [] value) {
        return new Message(key, value, Map.of(), null, -1, -1);
    }

    /** A message without a key. */
    public static Message of(byte @Nullable [] value) {
        return of(null, value);
    }

    /** Another key and value under these headers, which spares copying them for each message. */
    public Message withBytes(byte @Nullable [] otherKey, byte @Nullable [] otherValue) {
        return new Message(otherKey, otherValue, headers, topic, partition, offset);
    }

    /** Adds a header, or replaces the one of that name. */
    public Message withHeader(String name, Bytes content) {
        Map<String, Bytes> more = new LinkedHashMap<>(headers);
        more.put(name, content);
        return withHeaders(more);
    }

    /** Replaces all headers. */
    public Message withHeaders(Map<String, Bytes> all) {
        return new Message(key, value, Collections.unmodifiableMap(new LinkedHashMap<>(all)), topic, partition, offset);
    }

    /** The topic names the table of events that name none, such as tombstones. */
    public Message withTopic(String name) {
        return new Message(key, value, headers, name, partition, offset);
    }

    /** Where the message was read; errors then say so. */
    public Message at(String topicName, int partitionNumber, long offsetInPartition) {
        return new Message(key, value, headers, topicName, partitionNumber, offsetInPartition);
    }

    public byte @Nullable [] key() {
        return key;
    }

    public byte @Nullable [] value() {
        return value;
    }

    public Map<String, Bytes> headers() {
        return headers;
    }

    public Optional<String> topic() {
        return Optional.ofNullable(topic);
    }

    public OptionalInt partition() {
        return partition < 0 ? OptionalInt.empty() : OptionalInt.of(partition);
    }

    public OptionalLong offset() {
        return offset < 0 ? OptionalLong.empty() : OptionalLong.of(offset);
    }

    /** Topic, partition and offset in words, as far as they are known. */
    public Optional<String> place() {
        return topic().map(name -> "topic " + name + (partition < 0 ? "" : ", partition " + partition)
                + (offset < 0 ? "" : ", offset " + offset));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message that
                && Arrays.equals(key, that.key)
                && Arrays.equals(value, that.value)
                && headers.equals(that.headers)
                && Objects.equals(topic, that.topic)
                && partition == that.partition
                && offset == that.offset;
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(key), Arrays.hashCode(value), headers, topic, partition, offset);
    }

    /** Sizes and place, never content. */
    @Override
    public String toString() {
        return "Message[key " + size(key) + ", value " + size(value)
                + place().map(", "::concat).orElse("") + "]";
    }

    private static String size(byte @Nullable [] bytes) {
        return bytes == null ? "null" : bytes.length + " bytes";
    }
}
