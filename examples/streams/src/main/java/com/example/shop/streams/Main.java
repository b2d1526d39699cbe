package com.example.shop.streams;

import com.example.shop.tables.Customers;
import com.example.shop.tables.Tables;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.kafka.KafkaReader;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;

/** Follows Debezium's topic of the shop's customers, and keeps the topic {@code customers.current}. */
public final class Main {
    private static final String CHANGES = "pg.public.customers";

    private Main() {}

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        if (args.length != 1) {
            System.err.println("Give Kafka's bootstrap servers, as host:port.");
            System.exit(2);
        }
        Properties properties = new Properties();
        properties.put("bootstrap.servers", args[0]);
        int partitions;
        try (Admin admin = Admin.create(properties)) {
            partitions = admin.describeTopics(List.of(CHANGES))
                    .allTopicNames()
                    .get()
                    .values()
                    .iterator()
                    .next()
                    .partitions()
                    .size();
        }
        properties.put("application.id", "current-customers");

        KafkaReader reader = KafkaReader.of("debezium", Tables.CATALOG, Settings.connectorDefaults());
        Topology topology = new CurrentRows<>(Customers.TABLE, Customers.Key.class)
                .addTo(new Topology(), reader, CHANGES, partitions, "customers.current");
        KafkaStreams streams = new KafkaStreams(topology, properties);
        Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
        streams.start();
    }
}
