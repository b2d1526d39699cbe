package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Maxwell or Canal made of a case's SQL; see testdata/README.md. */
record BinlogRecording(String dialect, String name) {
    private static final Path TESTDATA = Path.of(System.getProperty("testdata"));

    static List<BinlogRecording> all() {
        return Stream.of("maxwell", "canal")
                .flatMap(dialect -> Stream.of("shop", "types", "corners", "minimal")
                        .map(name -> new BinlogRecording(dialect, name)))
                .toList();
    }

    boolean isMaxwell() {
        return dialect.equals("maxwell");
    }

    /** Two cases share their SQL and their final rows with Debezium's. */
    private Path sqlFolder() {
        return TESTDATA.resolve(name.matches("shop|types") ? "debezium/mariadb-" + name : "binlog/" + name);
    }

    Catalog catalog() {
        return Sources.read(
                        List.of(sqlFolder().resolve("schema.sql"), sqlFolder().resolve("changes.sql")),
                        Database.MARIADB)
                .require(table -> true);
    }

    Settings settings() {
        String zone = name.equals("corners") ? "Europe/Berlin" : "UTC";
        return Settings.connectorDefaults()
                .with(Map.of(
                        "opencdc.canal.zone",
                        zone,
                        "opencdc.maxwell.bootstrap.zone",
                        zone,
                        "opencdc.ambiguous.times",
                        "earlier"));
    }

    List<Message> messages() {
        Path folder = TESTDATA.resolve("binlog").resolve(name);
        List<String> values = lines(folder.resolve(dialect + ".jsonl"));
        List<String> keys = lines(folder.resolve("maxwell-keys.txt"));
        return IntStream.range(0, values.size())
                .mapToObj(i -> Message.of(
                        isMaxwell() ? keys.get(i).getBytes(UTF_8) : null,
                        values.get(i).getBytes(UTF_8)))
                .toList();
    }

    List<Event> events(Catalog catalog) {
        EventReader reader = Dialects.named(dialect, settings()).reader(catalog);
        return messages().stream()
                .flatMap(message -> reader.read(message).stream())
                .toList();
    }

    List<Map<String, @Nullable Object>> truth(Table table) {
        return lines(sqlFolder().resolve("truth").resolve(table.name().name() + ".jsonl")).stream()
                .map(line -> Plain.object(Json.DEFAULT.parse(line)))
                .toList();
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return dialect + " " + name;
    }
}
