package dev.opencdc4j.dialects.debezium;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.connectjson.EnvelopeReader;
import dev.opencdc4j.dialects.internal.connectjson.MessageWriter;
import dev.opencdc4j.dialects.internal.connectjson.Wrappers;
import dev.opencdc4j.dialects.internal.envelope.Envelopes;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.table.Catalog;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@code debezium} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class DebeziumProvider implements DialectProvider {
    @Override
    public String name() {
        return "debezium";
    }

    @Override
    public Dialect create(Settings settings) {
        return Dialect.of(catalog -> reader(settings, catalog), catalog -> writer(settings, catalog));
    }

    private static EventReader reader(Settings settings, Catalog catalog) {
        Json json = Strict.json(settings);
        return new EnvelopeReader(json, new EnvelopeForm(json), settings, catalog);
    }

    private EventWriter writer(Settings settings, Catalog catalog) {
        MessageWriter json = new MessageWriter(settings);
        Envelopes envelopes = new Envelopes(settings, catalog, json.options());
        boolean allowsLoss = settings.allowsLoss();
        return event -> {
            Losses losses = new Losses(name(), allowsLoss, event);
            return losses.written(json.write(envelopes.of(event, losses)));
        };
    }

    /** Heartbeats and transaction markers are the same in {@code debezium-flat}, so they tell nothing. */
    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        Object payload = Wrappers.isWrapper(value) ? value.get("payload") : value;
        return payload instanceof Map<?, ?> envelope
                && envelope.get("op") instanceof String
                && (envelope.get("before") instanceof Map
                        || envelope.get("after") instanceof Map
                        || (envelope.get("source") instanceof Map
                                && (envelope.containsKey("before") || envelope.containsKey("after"))));
    }
}
