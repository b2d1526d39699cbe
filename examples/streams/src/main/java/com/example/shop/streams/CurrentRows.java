package com.example.shop.streams;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.kafka.CdcSerdes;
import dev.opencdc4j.kafka.KafkaReader;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.typed.RowChange;
import dev.opencdc4j.typed.RowKey;
import dev.opencdc4j.typed.TypedTable;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.Stores;

/**
 * Turns a table's changes into a topic of its whole, current rows, fit to be read as a {@code KTable}.
 *
 * @param table the table, which has a key
 * @param keyType its record's {@code Key}
 * @param <R> the generated record
 * @param <K> its key
 */
public record CurrentRows<R, K extends RowKey<R>>(TypedTable<R> table, Class<K> keyType) {
    public Serde<K> keys() {
        return serdes().key(table, keyType);
    }

    public Serde<R> rows() {
        return serdes().row(table);
    }

    private CdcSerdes serdes() {
        return CdcSerdes.of("opencdc", Catalog.of(table.table()), Settings.none());
    }

    /** Adds the way from the topic {@code changes}, which has that many partitions, to the topic {@code rows}. */
    public Topology addTo(Topology topology, KafkaReader reader, String changes, int partitions, String rows) {
        String name = table.table().name().name();
        Serde<RowChange<R>> stored = serdes().change(table);
        ByteArrayDeserializer bytes = new ByteArrayDeserializer();
        return topology.addSource(name + "-changes", bytes, bytes, changes)
                .addProcessor(name, () -> new RowKeeper<>(this, reader, partitions == 1), name + "-changes")
                .addStateStore(
                        Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(rowStore()), keys(), stored), name)
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.inMemoryKeyValueStore(deleteStore()), Serdes.String(), stored),
                        name)
                .addSink(name + "-rows", rows, keys().serializer(), rows().serializer(), name);
    }

    String rowStore() {
        return table.table().name().name() + "-rows";
    }

    String deleteStore() {
        return table.table().name().name() + "-last-delete";
    }
}
