package dev.opencdc4j.avro.internal.typed;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;

/** Makes {@code typed-avro} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class TypedAvroProvider implements DialectProvider {
    public static final String NAME = "typed-avro";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(
                catalog -> new TypedAvroReader(settings, catalog), catalog -> new TypedAvroWriter(settings, catalog));
    }
}
