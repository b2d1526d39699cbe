package dev.opencdc4j.dialects.debeziumflat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.connectjson.EnvelopeReader;
import dev.opencdc4j.dialects.internal.connectjson.Wrappers;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.table.Catalog;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@code debezium-flat} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class DebeziumFlatProvider implements DialectProvider {
    @Override
    public String name() {
        return "debezium-flat";
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(catalog -> reader(settings, catalog), catalog -> new FlatWriter(name(), settings, catalog));
    }

    private static EventReader reader(Settings settings, Catalog catalog) {
        Json json = Strict.json(settings);
        return new EnvelopeReader(json, new FlatForm(json, new Extraction(settings)), settings, catalog);
    }

    /** A row without added fields could be anything. */
    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        Object payload = Wrappers.isWrapper(value) ? value.get("payload") : value;
        return payload instanceof Map<?, ?> row && (row.containsKey(Extraction.DELETED) || row.containsKey("__op"));
    }
}
