package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.value.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One case of {@code testdata/debezium}. */
public record Recording(String name) {
    private static final Path ROOT = Path.of(System.getProperty("testdata"), "debezium");

    /** The forms in which a case was recorded, or can be cut down to. */
    public enum Form {
        WITH_SCHEMA,
        WITHOUT_SCHEMA,
        /** No key, header or topic. */
        BARE_VALUES
    }

    /** Every case of whole envelopes. */
    public static List<Recording> all() {
        return files(ROOT).stream()
                .map(folder -> new Recording(folder.getFileName().toString()))
                .filter(recording -> !recording.name.endsWith("flattened"))
                .toList();
    }

    public Path file(String file) {
        return ROOT.resolve(name).resolve(file);
    }

    public Settings settings() {
        return Settings.connectorFile(file("connector.properties"));
    }

    public Catalog catalog() {
        Database database = name.startsWith("postgres") ? Database.POSTGRESQL : Database.MARIADB;
        return Sources.read(List.of(file("schema.sql"), file("changes.sql")), database)
                .require(table -> true);
    }

    public List<Message> messages(Form form) {
        String suffix = form == Form.WITH_SCHEMA ? "-with-schema.jsonl" : ".jsonl";
        List<String> values = lines(file("values" + suffix));
        List<String> keys = lines(file("keys" + suffix));
        List<String> topics = lines(file("topics.txt"));
        List<String> headers = lines(file("headers.jsonl"));
        List<Message> messages = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Message whole = Message.of(bytes(keys.get(i)), bytes(values.get(i)))
                    .withTopic(topics.get(i))
                    .withHeaders(headers(headers.get(i)));
            messages.add(form == Form.BARE_VALUES ? Message.of(whole.value()) : whole);
        }
        return messages;
    }

    public List<Event> events(Form form, Catalog catalog) {
        EventReader reader = Dialects.named("debezium", settings()).reader(catalog);
        return messages(form).stream()
                .flatMap(message -> reader.read(message).stream())
                .toList();
    }

    /** The tables whose final rows were selected from the database. */
    List<String> tables() {
        return files(file("truth")).stream()
                .map(file -> file.getFileName().toString().replace(".jsonl", ""))
                .toList();
    }

    List<Map<String, @Nullable Object>> truth(String table) {
        return objects(file("truth").resolve(table + ".jsonl"));
    }

    public static List<Map<String, @Nullable Object>> objects(Path file) {
        return lines(file).stream()
                .map(line -> Plain.object(Json.DEFAULT.parse(line)))
                .toList();
    }

    private static Map<String, Bytes> headers(String line) {
        Object json = Json.DEFAULT.parse(line);
        return json == null
                ? Map.of()
                : Plain.mapValues(
                        Plain.object(json),
                        (name, value) -> Bytes.ofUtf8(value instanceof String text ? text : JsonOut.text(value)));
    }

    private static byte @Nullable [] bytes(String line) {
        return line.equals("null") ? null : line.getBytes(UTF_8);
    }

    static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Path> files(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
