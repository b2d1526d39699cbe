package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@code mapr} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class MaprProvider implements DialectProvider {
    static final String NAME = "mapr";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(catalog -> new MaprReader(settings, catalog), catalog -> new MaprWriter(settings, catalog));
    }

    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        return value.containsKey(Names.ID)
                && value.get(Names.OP_TYPE) instanceof String type
                && type.startsWith("$RECORD_");
    }
}
