package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.dialects.internal.rows.TableNames;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a message's table, and reads its one event. */
final class MaprReader implements EventReader {
    private final Json json;
    private final TableNames tableNames;
    private final Function<@Nullable TableName, Documents> tables;

    MaprReader(Settings settings, Catalog catalog) {
        json = Strict.jsonWithoutDuplicates(settings);
        tableNames = new TableNames(catalog, settings);
        tables = Documents.finder(catalog, json);
    }

    @Override
    public List<Event> read(Message message) {
        try {
            return List.of(read(message.value(), tables.apply(tableNames.of(message))));
        } catch (OpenCdcException e) {
            throw message.place().map(e::at).orElse(e);
        }
    }

    private Event read(byte @Nullable [] value, Documents documents) {
        if (value == null) {
            // MapR's message key is not the document's id, so it names no row.
            return new Tombstone(Metadata.builder().table(documents.name).build(), null);
        }
        try {
            return json.read(value, parser -> new EventParser(json, documents, value, parser).read());
        } catch (OpenCdcException e) {
            throw documents.placed(e);
        }
    }
}
