package dev.opencdc4j.kafka.internal;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.text.TextFiles;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a topic holds: a dialect, its tables and its settings.
 *
 * @param dialect the dialect's name
 * @param catalog the tables
 * @param settings ours and the connector's
 */
public record Format(String dialect, Catalog catalog, Settings settings) {
    public static final String DIALECT = "opencdc.dialect";
    private static final String TABLES_CLASS = "opencdc.tables.class";
    public static final String CATALOG_FILE = "opencdc.catalog.file";
    public static final String CONNECTOR_FILE = "opencdc.connector.file";

    /** The format that a client's or a converter's properties describe. */
    public static Format of(Map<?, ?> properties) {
        Settings given = Settings.of(properties);
        Settings settings = file(given, CONNECTOR_FILE)
                .map(file -> Settings.connectorFile(Path.of(file)).with(properties))
                .orElse(given);
        String dialect = settings.get(DIALECT)
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS, "set " + DIALECT + " to one of " + String.join(", ", Dialects.names())));
        Catalog catalog = NamedClasses.constant(properties, TABLES_CLASS, "CATALOG", Catalog.class)
                .or(() -> file(settings, CATALOG_FILE).map(Format::readCatalog))
                .orElse(Catalog.empty());
        return new Format(dialect, catalog, settings);
    }

    /** Forms and templates leave a setting blank where they mean none. */
    private static Optional<String> file(Settings settings, String key) {
        return settings.get(key).filter(name -> !name.isEmpty());
    }

    private static Catalog readCatalog(String file) {
        String json = TextFiles.read(Path.of(file), Kind.CATALOG);
        try {
            return Catalog.fromJson(json);
        } catch (OpenCdcException e) {
            throw new OpenCdcException(
                            Kind.CATALOG,
                            e.getMessage() + ". " + CATALOG_FILE + " takes what `opencdc tables --format json` prints",
                            e)
                    .at(file);
        }
    }

    public boolean isOpenCdc() {
        return dialect.equalsIgnoreCase(MessageKeys.FALLBACK);
    }

    public Format with(Settings other) {
        return new Format(dialect, catalog, other);
    }

    /** This format for a topic of one table, to which events that name no table then belong. */
    public Format of(Table table) {
        return new Format(
                dialect,
                catalog.find(table.name()).isPresent() ? catalog : Catalog.of(table),
                settings.table().isPresent()
                        ? settings
                        : settings.withTable(table.name().qualified()));
    }

    /** Reads the dialect, and what is sent where the dialect has no form: see {@link Untranslated} and {@link MessageKeys}. */
    public EventReader reader() {
        EventReader own = Dialects.named(dialect, settings).reader(catalog);
        EventReader plainKeys = Dialects.named(MessageKeys.FALLBACK, settings).reader(catalog);
        Untranslated untranslated = new Untranslated(settings, catalog);
        return message -> {
            try {
                List<Event> events = own.read(message);
                return message.value() == null && MessageKeys.needsFallback(message, events)
                        ? plainKeys.read(message)
                        : events;
            } catch (OpenCdcException e) {
                if (Untranslated.is(message)) {
                    return untranslated.read(message);
                }
                throw e;
            }
        };
    }

    /** A writer for each topic, since a schema registry files schemas under the topic's name. */
    Function<String, EventWriter> writers() {
        Dialects.named(dialect, settings).writer(catalog); // Fails now, and not at the first record.
        Memo<String, EventWriter> byTopic = new Memo<>(8192);
        Function<String, EventWriter> writer = topic -> Dialects.named(
                        dialect,
                        Settings.of(Map.of("opencdc.avro.topic", topic)).with(settings.asMap()))
                .writer(catalog);
        return topic -> byTopic.get(topic, writer);
    }
}
