package dev.opencdc4j.live.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.example.shop.streams.CurrentRows;
import com.example.shop.tables.Customers;
import com.example.shop.tables.OrderLines;
import com.example.shop.tables.OrderStatus;
import com.example.shop.tables.Orders;
import com.example.shop.tables.Tables;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.kafka.CdcDeserializer;
import dev.opencdc4j.kafka.CdcSerializer;
import dev.opencdc4j.kafka.InvalidEventException;
import dev.opencdc4j.kafka.KafkaMessages;
import dev.opencdc4j.kafka.KafkaReader;
import dev.opencdc4j.kafka.ValidatingSerializer;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.schemas.Violation;
import dev.opencdc4j.typed.RowKey;
import dev.opencdc4j.value.Spelling;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Streams example, a validating producer and a consumer from properties, on a real broker. */
class ClientsTest {
    private static final Path SHOP = Path.of(System.getProperty("testdata"), "debezium", "postgres-shop");
    private static final KafkaReader READER = KafkaReader.of("debezium", Tables.CATALOG, Settings.connectorDefaults());
    private static final CurrentRows<Customers, Customers.Key> CUSTOMERS =
            new CurrentRows<>(Customers.TABLE, Customers.Key.class);
    private static final Orders ORDER =
            new Orders(7, 1, OrderStatus.PAID, new BigDecimal("19.90"), LocalDateTime.of(2024, 3, 1, 10, 15), null);

    @TempDir
    static Path folder;

    private static Broker broker;

    @BeforeAll
    static void start() throws IOException {
        broker = new Broker(folder);
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void streamsKeepsTheShopsRowsAcrossARestart() throws Exception {
        // The lines are truncated, so they have one partition.
        Map<CurrentRows<?, ?>, Integer> tables = Map.of(
                CUSTOMERS,
                3,
                new CurrentRows<>(Orders.TABLE, Orders.Key.class),
                3,
                new CurrentRows<>(OrderLines.TABLE, OrderLines.Key.class),
                1);
        List<ProducerRecord<byte[], byte[]>> recorded = recorded();

        // The snapshot, with the TOAST values, and then the rest on another machine.
        run("pg", tables, List.of(recorded.subList(0, 20), recorded.subList(20, recorded.size())));

        for (CurrentRows<?, ?> table : tables.keySet()) {
            String name = table.table().table().name().name();
            assertThat(spelt("pg", table))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(
                            Files.readAllLines(SHOP.resolve("truth/" + name + ".jsonl")).stream()
                                    .map(line -> Plain.object(Json.DEFAULT.parse(line)))
                                    .toList());
        }
    }

    @Test
    void aToastValueOutlivesARestartBetweenTheHalvesOfAKeyChange() throws Exception {
        Customers ada = new Customers(
                1,
                "ada@example.com",
                "Ada",
                null,
                false,
                new BigDecimal("1.00"),
                "Pens. ".repeat(500),
                Instant.EPOCH,
                null);
        Customers moved = ada.toBuilder().set(Customers.ID, 2).build();
        StructuredData withoutBio =
                Customers.TABLE.dataOf(moved).toBuilder().unavailable("bio").build();
        ChangeRecord arrival = ChangeRecord.of(
                Operation.CREATE, Customers.TABLE.create(moved).record().metadata(), null, Change.of(null, withoutBio));

        run(
                "halves",
                Map.of(CUSTOMERS, 1),
                List.of(
                        Stream.concat(
                                        sent(Customers.TABLE.create(ada).record(), 1),
                                        sent(Customers.TABLE.delete(ada).record(), 2))
                                .toList(),
                        sent(arrival, 2).toList()));

        assertThat(rows("halves", CUSTOMERS)).containsExactly(moved);
    }

    private static Stream<ProducerRecord<byte[], byte[]>> sent(ChangeRecord change, long lsn) {
        Metadata placed =
                change.metadata().toBuilder().log(LogPosition.ofLsn(lsn)).build();
        return Dialects.named("debezium", Settings.none())
                .writer(Tables.CATALOG)
                .write(change.withMetadata(placed))
                .messages()
                .stream()
                .map(message -> KafkaMessages.toRecord("halves.public.customers", message));
    }

    /** Runs the example once for each part of the records, each time without local state. */
    private static void run(
            String prefix, Map<CurrentRows<?, ?>, Integer> tables, List<List<ProducerRecord<byte[], byte[]>>> parts)
            throws Exception {
        Topology topology = new Topology();
        for (var table : tables.entrySet()) {
            String changes = topicOf(prefix, table.getKey());
            broker.createTopics(table.getValue(), List.of(changes, changes + ".rows"));
            table.getKey().addTo(topology, READER, changes, table.getValue(), changes + ".rows");
        }
        Set<String> topics =
                tables.keySet().stream().map(table -> topicOf(prefix, table)).collect(Collectors.toSet());
        for (List<ProducerRecord<byte[], byte[]>> part : parts) {
            Map<TopicPartition, Long> last = new HashMap<>();
            try (KafkaProducer<byte[], byte[]> producer =
                    new KafkaProducer<>(broker.with(), new ByteArraySerializer(), new ByteArraySerializer())) {
                for (ProducerRecord<byte[], byte[]> record : part) {
                    if (topics.contains(record.topic())) {
                        var place = producer.send(record).get();
                        last.put(new TopicPartition(place.topic(), place.partition()), place.offset());
                    }
                }
            }
            try (KafkaStreams streams = new KafkaStreams(
                    topology,
                    broker.with(
                            "application.id",
                            prefix,
                            "state.dir",
                            Files.createTempDirectory(folder, "state").toString(),
                            "commit.interval.ms",
                            100,
                            "session.timeout.ms",
                            6000,
                            "heartbeat.interval.ms",
                            500))) {
                streams.start();
                Waiting.until("Streams has committed all", () -> {
                    assertThat(streams.state()).isNotEqualTo(KafkaStreams.State.ERROR);
                    var committed = broker.admin
                            .listConsumerGroupOffsets(prefix)
                            .partitionsToOffsetAndMetadata()
                            .get();
                    return last.entrySet().stream()
                            .allMatch(end -> committed.get(end.getKey()) != null
                                    && committed.get(end.getKey()).offset() > end.getValue());
                });
            }
        }
    }

    private static String topicOf(String prefix, CurrentRows<?, ?> table) {
        return prefix + ".public." + table.table().table().name().name();
    }

    private static <R, K extends RowKey<R>> List<R> rows(String prefix, CurrentRows<R, K> table) throws Exception {
        Map<K, R> rows = new HashMap<>();
        broker.read(
                        topicOf(prefix, table) + ".rows",
                        table.keys().deserializer(),
                        table.rows().deserializer())
                .forEach(record -> rows.compute(record.key(), (key, previous) -> record.value()));
        return List.copyOf(rows.values());
    }

    /** The rows as the database's own are spelt in the recording. */
    private static <R> List<Map<String, Object>> spelt(String prefix, CurrentRows<R, ?> table) throws Exception {
        return rows(prefix, table).stream()
                .map(row ->
                        Plain.<Object>mapValues(table.table().dataOf(row).asMap(), (name, value) -> Spelling.of(value)))
                .toList();
    }

    private static List<ProducerRecord<byte[], byte[]>> recorded() throws IOException {
        List<String> topics = Files.readAllLines(SHOP.resolve("topics.txt"));
        List<String> keys = Files.readAllLines(SHOP.resolve("keys.jsonl"));
        List<String> values = Files.readAllLines(SHOP.resolve("values.jsonl"));
        return IntStream.range(0, topics.size())
                .mapToObj(i -> new ProducerRecord<>(topics.get(i), bytes(keys.get(i)), bytes(values.get(i))))
                .toList();
    }

    private static byte[] bytes(String line) {
        return line.equals("null") ? null : line.getBytes(UTF_8);
    }

    @Test
    void anInvalidEventNeverReachesTheBrokerAndABadMessageCanBePassed() throws Exception {
        broker.createTopics(1, List.of("sales"));
        Properties properties = broker.with(
                "key.serializer", ValidatingSerializer.class.getName(),
                "value.serializer", ValidatingSerializer.class.getName(),
                "opencdc.key.serializer", CdcSerializer.class.getName(),
                "opencdc.value.serializer", CdcSerializer.class.getName(),
                "key.deserializer", CdcDeserializer.class.getName(),
                "value.deserializer", CdcDeserializer.class.getName(),
                "auto.offset.reset", "earliest",
                "opencdc.dialect", "debezium",
                "opencdc.connector.defaults", "true",
                "opencdc.value.type", "row",
                "opencdc.row.class", Orders.class.getName());
        Orders tooDear = ORDER.toBuilder()
                .set(Orders.TOTAL, new BigDecimal("45000000000.00"))
                .build();
        try (KafkaProducer<String, String> careless =
                new KafkaProducer<>(broker.with(), new StringSerializer(), new StringSerializer())) {
            careless.send(new ProducerRecord<>("sales", "{\"op\":")).get();
        }

        try (KafkaProducer<Orders.Key, Orders> producer = new KafkaProducer<>(properties)) {
            assertThat(catchThrowableOfType(
                                    InvalidEventException.class,
                                    () -> producer.send(new ProducerRecord<>("sales", new Orders.Key(8), tooDear))
                                            .get())
                            .violations())
                    .extracting(Violation::rule)
                    .containsExactlyInAnyOrder("key", "precision");
            producer.send(new ProducerRecord<>("sales", new Orders.Key(7), ORDER))
                    .get();
        }

        assertThat(broker.read("sales")).hasSize(2);
        try (KafkaConsumer<Orders.Key, Orders> consumer = new KafkaConsumer<>(properties)) {
            consumer.assign(List.of(new TopicPartition("sales", 0)));
            RecordDeserializationException bad = catchThrowableOfType(
                    RecordDeserializationException.class, () -> consumer.poll(Duration.ofMinutes(2)));
            assertThat(bad.getCause())
                    .isInstanceOf(SerializationException.class)
                    .hasCauseInstanceOf(OpenCdcException.class);
            consumer.seek(bad.topicPartition(), bad.offset() + 1);
            assertThat(consumer.poll(Duration.ofMinutes(2)))
                    .singleElement()
                    .returns(new Orders.Key(7), ConsumerRecord::key)
                    .returns(ORDER, ConsumerRecord::value);
        }
    }
}
