package dev.opencdc4j.dialects.upsolver;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes {@code upsolver} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class UpsolverProvider implements DialectProvider {
    static final String NAME = "upsolver";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(
                catalog -> new UpsolverReader(settings, catalog), catalog -> new UpsolverWriter(settings, catalog));
    }

    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        return Set.of("time", "data").containsAll(value.keySet())
                && value.get("data") instanceof Map<?, ?> data
                && data.get("metadata") instanceof Map<?, ?> metadata
                && (metadata.get("is_delete") instanceof Boolean || metadata.get("is_heartbeat") instanceof Boolean);
    }
}
