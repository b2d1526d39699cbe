package dev.opencdc4j.live.kafka;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.kafka.KafkaReader;
import dev.opencdc4j.live.kafka.tables.Tables;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.RowKey;
import dev.opencdc4j.typed.TypedTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Consumers of one group. Each partition has its own replicas, which pass to whoever is given the partition, as a
 * state store does. Offsets are committed seldom, so whoever takes over gets many records a second time.
 */
final class Group implements AutoCloseable {
    private final Broker broker;
    private final Map<String, TypedTable<?>> tables;
    private final KafkaReader reader = KafkaReader.of("opencdc", Tables.CATALOG, Settings.none());
    private final Map<TopicPartition, Replica<?>> replicas = new HashMap<>();
    private final Map<TopicPartition, Long> positions = new HashMap<>();
    private final List<Member> members = new ArrayList<>();
    private long repeats;

    /** A consumer on a thread of its own. */
    final class Member {
        private final CompletableFuture<Void> running;
        private volatile boolean stopped;
        volatile int sinceCommit;

        private Member() {
            running = CompletableFuture.runAsync(this::run, task -> new Thread(task).start());
        }

        private void run() {
            Properties properties = broker.with(
                    "group.id",
                    "replicas",
                    "auto.offset.reset",
                    "earliest",
                    "enable.auto.commit",
                    false,
                    "heartbeat.interval.ms",
                    500);
            try (KafkaConsumer<byte[], byte[]> consumer =
                    new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
                consumer.subscribe(tables.keySet());
                for (int count = 0; !stopped; sinceCommit = count) {
                    ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(100));
                    if (count > 10_000 && records.count() > 0) {
                        consumer.commitAsync(starts(records), null);
                        count = 0;
                    }
                    records.forEach(Group.this::apply);
                    count += records.count();
                }
            }
        }

        /** Without committing what it has applied. */
        void stop() {
            stopped = true;
            running.join();
        }
    }

    /** {@code tables} are by topic. */
    Group(Broker broker, Map<String, TypedTable<?>> tables) {
        this.broker = broker;
        this.tables = tables;
    }

    private static Map<TopicPartition, OffsetAndMetadata> starts(ConsumerRecords<?, ?> records) {
        return records.partitions().stream()
                .collect(Collectors.toMap(
                        partition -> partition,
                        partition -> new OffsetAndMetadata(
                                records.records(partition).get(0).offset())));
    }

    Member join() {
        members.add(new Member());
        return members.get(members.size() - 1);
    }

    private synchronized void apply(ConsumerRecord<byte[], byte[]> record) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        Replica<?> replica = replicas.computeIfAbsent(partition, same -> Replica.of(tables.get(record.topic())));
        reader.read(record).forEach(replica::apply);
        Long expected = positions.put(partition, record.offset() + 1);
        repeats += expected != null && record.offset() < expected ? expected - record.offset() : 0;
    }

    /** How many records have come a second time. */
    synchronized long repeats() {
        return repeats;
    }

    /** Whether every partition has been read to its end. It fails if a consumer has. */
    boolean hasCaughtUp(int partitions) throws Exception {
        members.forEach(member -> member.running.getNow(null));
        Map<TopicPartition, OffsetSpec> all = new HashMap<>();
        tables.keySet()
                .forEach(topic -> IntStream.range(0, partitions)
                        .forEach(index -> all.put(new TopicPartition(topic, index), OffsetSpec.latest())));
        var ends = broker.admin.listOffsets(all).all().get();
        synchronized (this) {
            return ends.entrySet().stream()
                    .allMatch(end -> end.getValue().offset() == positions.getOrDefault(end.getKey(), 0L));
        }
    }

    /** The row with this key, in whichever partition it is. */
    synchronized <R> Optional<R> get(TypedTable<R> table, RowKey<R> key) {
        return of(table).flatMap(replica -> replica.get(key).stream()).findAny();
    }

    synchronized int size(TypedTable<?> table) {
        return of(table).mapToInt(Replica::size).sum();
    }

    @SuppressWarnings("unchecked") // Each topic's replicas are made from its table.
    private <R> Stream<Replica<R>> of(TypedTable<R> table) {
        return replicas.entrySet().stream()
                .filter(entry -> tables.get(entry.getKey().topic()).equals(table))
                .map(entry -> (Replica<R>) entry.getValue());
    }

    @Override
    public void close() {
        members.forEach(Member::stop);
    }
}
