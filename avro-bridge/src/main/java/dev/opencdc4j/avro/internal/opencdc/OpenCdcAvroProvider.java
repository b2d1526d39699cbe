package dev.opencdc4j.avro.internal.opencdc;

import dev.opencdc4j.avro.internal.framing.Framing;
import dev.opencdc4j.avro.internal.schemas.AvroSettings;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;

/** Makes {@code opencdc-avro} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class OpenCdcAvroProvider implements DialectProvider {
    public static final String NAME = "opencdc-avro";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Framing.of(AvroSettings.ofValues(settings)) == Framing.CONDUIT
                ? new AttachedSchemas(settings)
                : new OpenCdcAvro(settings);
    }
}
