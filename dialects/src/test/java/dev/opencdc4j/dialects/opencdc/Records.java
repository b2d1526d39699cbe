package dev.opencdc4j.dialects.opencdc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Short ways to a reader and to the records that the tests feed it. */
final class Records {
    static final Settings RAW_AS_TEXT = Settings.none().with("opencdc.raw.as.text", "true");

    private Records() {}

    static Dialect opencdc(Settings settings) {
        return Dialects.named("opencdc", settings);
    }

    /** Single quotes stand for double ones. */
    static Message message(String json) {
        return Message.of(json.replace('\'', '"').getBytes(UTF_8));
    }

    static ChangeRecord change(EventReader reader, Message message) {
        List<Event> events = reader.read(message);
        assertThat(events).hasSize(1);
        return (ChangeRecord) events.get(0);
    }

    static StructuredData after(ChangeRecord record) {
        return (StructuredData) record.payload().after();
    }

    /** The table {@code t} with one column, {@code c}. */
    static Catalog catalog(ColumnType type) {
        return Catalog.of(Table.named("t").column(Column.of("c", type)).build());
    }

    static List<String> lines(String... path) throws IOException {
        return List.of(
                Files.readString(Path.of(System.getProperty("testdata"), path)).split("\n"));
    }

    static List<Map<String, Object>> cases(String file) throws IOException {
        return lines("conduit", file).stream()
                .map(line -> Plain.object(Json.DEFAULT.parse(line)))
                .toList();
    }
}
