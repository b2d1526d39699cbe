package com.example.shop.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.example.shop.tables.OrderStatus;
import com.example.shop.tables.Orders;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.kafka.test.EmbeddedKafkaBroker;
import org.springframework.kafka.test.context.EmbeddedKafka;

@SpringBootTest(properties = {"logging.level.root=off", "spring.main.banner-mode=off"})
@EmbeddedKafka(
        topics = {"pg.public.orders", "pg.public.orders-dlt"},
        partitions = 1)
class OrderBookTest {
    private static final String TOPIC = "pg.public.orders";
    private static final Path SHOP = Path.of("../../testdata/debezium/postgres-shop");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Autowired
    KafkaTemplate<String, byte[]> template;

    @Autowired
    EmbeddedKafkaBroker broker;

    @Autowired
    OrderBook book;

    @Test
    void readsDebeziumsTopicPastABadMessage() throws Exception {
        List<String> topics = Files.readAllLines(SHOP.resolve("topics.txt"));
        List<String> keys = Files.readAllLines(SHOP.resolve("keys.jsonl"));
        List<String> values = Files.readAllLines(SHOP.resolve("values.jsonl"));
        template.send(TOPIC, "bad", "{\"op\":".getBytes(UTF_8));
        for (int i = 0; i < topics.size(); i++) {
            if (topics.get(i).equals(TOPIC)) {
                String value = values.get(i);
                template.send(TOPIC, keys.get(i), value.equals("null") ? null : value.getBytes(UTF_8));
            }
        }

        // The rows of truth/orders.jsonl.
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(book.rows())
                        .extracting(Orders::id, Orders::status, Orders::total)
                        .containsExactly(
                                tuple(1001L, OrderStatus.SHIPPED, new BigDecimal("59.97")),
                                tuple(1003L, OrderStatus.NEW, new BigDecimal("42.50"))));
        template.setConsumerFactory(new DefaultKafkaConsumerFactory<>(
                Map.of("bootstrap.servers", broker.getBrokersAsString()),
                new StringDeserializer(),
                new ByteArrayDeserializer()));
        ConsumerRecord<String, byte[]> dead = template.receive(TOPIC + "-dlt", 0, 0, PATIENCE);
        assertThat(dead.value()).asString(UTF_8).isEqualTo("{\"op\":");
        assertThat(dead.headers()
                        .lastHeader(KafkaHeaders.DLT_EXCEPTION_STACKTRACE)
                        .value())
                .asString(UTF_8)
                .contains("SerializationException", "OpenCdcException: topic pg.public.orders");
    }
}
