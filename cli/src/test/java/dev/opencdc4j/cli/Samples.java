package dev.opencdc4j.cli;

import dev.opencdc4j.internal.json.JsonOut;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recorded and made-up Debezium streams. */
final class Samples {
    static final Path RECORDED = Path.of(System.getProperty("testdata"), "debezium");

    private Samples() {}

    /** The options that describe a recorded case. */
    static List<Object> describing(String name) {
        Path folder = RECORDED.resolve(name);
        return List.of(
                "--tables", folder.resolve("schema.sql"),
                "--tables", folder.resolve("changes.sql"),
                "--connector", folder.resolve("connector.properties"));
    }

    static Path values(String name) {
        return RECORDED.resolve(name).resolve("values.jsonl");
    }

    /** A recorded case as kcat would print it; {@code suffix} picks the files with or without schemas. */
    static String asKcat(String name, String suffix) throws IOException {
        Path folder = RECORDED.resolve(name);
        List<String> topics = Files.readAllLines(folder.resolve("topics.txt"));
        List<String> keys = Files.readAllLines(folder.resolve("keys" + suffix + ".jsonl"));
        List<String> values = Files.readAllLines(folder.resolve("values" + suffix + ".jsonl"));
        return IntStream.range(0, values.size())
                .mapToObj(i -> kcat(topics.get(i), keys.get(i), values.get(i)))
                .collect(Collectors.joining());
    }

    static String kcat(String topic, String key, String value) {
        return "{\"topic\":" + JsonOut.text(topic) + ",\"partition\":0,\"offset\":1,\"key\":" + quoted(key)
                + ",\"payload\":" + quoted(value.strip()) + "}\n";
    }

    private static String quoted(String json) {
        return json.equals("null") ? json : JsonOut.text(json);
    }

    /** A line of the PostgreSQL connector, without a schema block. */
    static String change(String op, String schema, String table, String before, String after) {
        return "{\"before\":" + before + ",\"after\":" + after
                + ",\"source\":{\"version\":\"3.7.1.Final\",\"connector\":\"postgresql\",\"name\":\"pg\","
                + "\"ts_ms\":1700000000000,\"db\":\"shop\",\"schema\":" + JsonOut.text(schema) + ",\"table\":"
                + JsonOut.text(table) + "},\"op\":\"" + op + "\",\"ts_ms\":1700000000001}\n";
    }

    static String insert(String schema, String table, int id) {
        return change("c", schema, table, "null", "{\"id\":" + id + "}");
    }

    static String insert(int id) {
        return insert("public", "t", id);
    }

    /** The files of a folder, hidden ones too, with their text. */
    static Map<String, String> filesOf(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path file : paths.toList()) {
                files.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return files;
    }
}
