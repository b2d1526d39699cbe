package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.it.Recording;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Good messages, and what it takes to read them. */
record Topic(String dialect, Settings settings, Catalog catalog, List<Message> messages) {
    private static final List<String> REWRITTEN =
            List.of("postgres-shop", "postgres-identity", "postgres-types", "mariadb-shop", "mariadb-types");

    static Topic recorded(String dialect, Recording recording, Form form) {
        return new Topic(dialect, recording.settings(), recording.catalog(), recording.messages(form));
    }

    /** Recorded changes of every type and kind, as our writer of a dialect has them. */
    static Stream<Topic> written(String dialect, Settings settings) {
        return REWRITTEN.stream().map(name -> written(dialect, settings, new Recording(name)));
    }

    static Topic written(String dialect, Settings settings, Recording recording) {
        Catalog catalog = recording.catalog();
        EventWriter writer = Dialects.named(dialect, settings.allowingLoss()).writer(catalog);
        List<Event> events = recording.events(Form.WITH_SCHEMA, catalog);
        return new Topic(
                dialect,
                settings,
                catalog,
                events.stream()
                        .flatMap(event -> Target.unlessRefused(() -> writer.write(event)).stream())
                        .flatMap(written -> written.messages().stream())
                        .toList());
    }

    static Topic ofValues(String dialect, Settings settings, Stream<String> values) {
        return new Topic(
                dialect,
                settings,
                Catalog.empty(),
                values.map(value -> Message.of(value.getBytes(UTF_8))).toList());
    }

    /** Settings under which Avro schemas are kept in a folder, so that no input can lead to a registry. */
    static Settings schemasIn(Path folder) {
        return Settings.connectorDefaults()
                .with(
                        "opencdc.avro.schemas",
                        TestFiles.io(() -> Files.createDirectories(folder)).toString())
                .with("auto.register.schemas", "true");
    }
}
