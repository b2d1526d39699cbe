package dev.opencdc4j.dialects.opencdc;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes {@code opencdc} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class OpenCdcProvider implements DialectProvider {
    static final String NAME = "opencdc";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(
                catalog -> Unwrapper.isAskedFor(settings)
                        ? new Unwrapper(settings, catalog)
                        : new OpenCdcReader(settings, catalog),
                catalog -> new OpenCdcWriter(settings, catalog));
    }

    /** A flattened row may have columns of these names, but hardly these and no others. */
    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        return Set.of("position", "operation", "metadata", "key", "payload").containsAll(value.keySet())
                && value.containsKey("position")
                && value.get("operation") instanceof String
                && value.get("payload") instanceof Map<?, ?> payload
                && (payload.containsKey("before") || payload.containsKey("after"));
    }
}
