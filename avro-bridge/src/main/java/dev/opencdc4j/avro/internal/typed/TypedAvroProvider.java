package dev.opencdc4j.avro.internal.typed;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Catalog;

/** Makes {@code typed-avro} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class TypedAvroProvider implements DialectProvider {
    public static final String NAME = "typed-avro";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return new Dialect() {
            @Override
            public EventReader reader(Catalog catalog) {
                return new TypedAvroReader(settings, catalog);
            }

            @Override
            public EventWriter writer(Catalog catalog) {
                return new TypedAvroWriter(settings, catalog);
            }
        };
    }
}
