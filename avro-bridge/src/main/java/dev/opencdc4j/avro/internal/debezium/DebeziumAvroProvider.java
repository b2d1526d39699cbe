package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;

/** Makes {@code debezium-avro} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class DebeziumAvroProvider implements DialectProvider {
    public static final String NAME = "debezium-avro";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(
                catalog -> new DebeziumAvroReader(settings, catalog),
                catalog -> new DebeziumAvroWriter(settings, catalog));
    }
}
