package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Stands in for Kafka: messages from files. */
final class Samples {
    private Samples() {}

    /** What Debezium sent for the shop's PostgreSQL database. */
    static List<Message> topic() {
        List<String> keys = text("/topic/keys.jsonl").lines().toList();
        List<String> values = text("/topic/values.jsonl").lines().toList();
        return IntStream.range(0, values.size())
                .mapToObj(i ->
                        Message.of(keys.get(i).getBytes(UTF_8), values.get(i).getBytes(UTF_8)))
                .toList();
    }

    /** One new order, as this dialect tells of it. */
    static Message order(String dialect) {
        return Message.of(text("/dialects/" + dialect + ".json").getBytes(UTF_8));
    }

    private static String text(String resource) {
        try (InputStream in = Objects.requireNonNull(Samples.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
