package dev.opencdc4j.dialects.maxwell;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@code maxwell} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class MaxwellProvider implements DialectProvider {
    @Override
    public String name() {
        return Maxwell.NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(
                catalog -> new MaxwellReader(settings, catalog), catalog -> new MaxwellWriter(settings, catalog));
    }

    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        return value.get("type") instanceof String type
                && (Maxwell.isDdl(type)
                        ? value.get("sql") instanceof String
                        : (Maxwell.operationOf(type) != null || Maxwell.isMarker(type))
                                && value.get("data") instanceof Map);
    }
}
