package com.example.shop.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.shop.tables.Customers;
import com.example.shop.tables.Tables;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.kafka.KafkaReader;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CurrentRowsTest {
    private static final CurrentRows<Customers, Customers.Key> CUSTOMERS =
            new CurrentRows<>(Customers.TABLE, Customers.Key.class);
    private static final String TOAST = "__debezium_unavailable_value";
    private static final String BIO = "Collects fountain pens. ".repeat(100);

    private TopologyTestDriver driver;
    private TestOutputTopic<Customers.Key, Customers> output;

    private void start(int partitions) {
        KafkaReader reader = KafkaReader.of("debezium", Tables.CATALOG, Settings.connectorDefaults());
        driver = new TopologyTestDriver(
                CUSTOMERS.addTo(new Topology(), reader, "pg.public.customers", partitions, "rows"));
        output = driver.createOutputTopic(
                "rows", CUSTOMERS.keys().deserializer(), CUSTOMERS.rows().deserializer());
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    private void send(String op, long lsn, int id, String email, String bio) {
        String row = """
                {"id":%d,"email":"%s","full_name":"","born_on":null,"vip":false,"credit_limit":"AA==","bio":%s,
                 "signed_up_at":"1970-01-01T00:00:00Z","loyalty_points":null}""".formatted(id, email, bio == null ? null : '"' + bio + '"');
        String value = """
                {"before":%s,"after":%s,"op":"%s","source":{"connector":"postgresql","schema":"public","table":"customers","lsn":%d}}""".formatted(op.equals("d") ? row : null, op.matches("[cu]") ? row : null, op, lsn);
        driver.createInputTopic("pg.public.customers", new StringSerializer(), new StringSerializer())
                .pipeInput(op.equals("t") ? null : "{\"id\":" + id + "}", value);
    }

    @Test
    void aToastValueOutlivesAnUpdateAndAKeyChange() {
        start(1);
        send("c", 1, 1, "old", BIO);
        send("u", 2, 1, "new", TOAST);
        send("d", 3, 1, "", null);
        send("c", 3, 2, "new", TOAST);

        assertThat(output.readValuesToList())
                .extracting(row -> row == null ? null : row.id() + row.email() + row.bio())
                .containsExactly("1old" + BIO, "1new" + BIO, null, "2new" + BIO);
    }

    @Test
    void aKeyChangeFromAnotherPartitionIsANamedError() {
        start(3);

        assertThatThrownBy(() -> send("c", 3, 2, "new", TOAST))
                .rootCause()
                .hasMessageContainingAll("column bio", "REPLICA IDENTITY FULL");
        assertThat(output.isEmpty()).isTrue();
    }

    @Test
    void aTruncateEmptiesTheTableOrIsRefused() {
        start(1);
        send("c", 1, 1, "a", null);
        send("t", 2, 0, "", null);
        assertThat(output.readKeyValuesToMap()).containsEntry(new Customers.Key(1), null);

        driver.close();
        start(3);
        assertThatThrownBy(() -> send("t", 2, 0, "", null))
                .rootCause()
                .hasMessageContaining("a truncate reaches one partition");
    }
}
