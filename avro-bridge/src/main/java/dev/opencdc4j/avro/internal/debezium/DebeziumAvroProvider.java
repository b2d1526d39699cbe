package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Catalog;

/** Makes {@code debezium-avro} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class DebeziumAvroProvider implements DialectProvider {
    public static final String NAME = "debezium-avro";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return new Dialect() {
            @Override
            public EventReader reader(Catalog catalog) {
                return new DebeziumAvroReader(settings, catalog);
            }

            @Override
            public EventWriter writer(Catalog catalog) {
                return new DebeziumAvroWriter(settings, catalog);
            }
        };
    }
}
