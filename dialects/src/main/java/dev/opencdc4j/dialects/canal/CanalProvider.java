package dev.opencdc4j.dialects.canal;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@code canal} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class CanalProvider implements DialectProvider {
    @Override
    public String name() {
        return Canal.NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(catalog -> new CanalReader(settings, catalog), catalog -> new CanalWriter(settings, catalog));
    }

    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        return value.get("type") instanceof String type
                && (Canal.operationOf(type) != null
                        ? value.get("data") instanceof List
                        : value.get("isDdl") instanceof Boolean);
    }
}
