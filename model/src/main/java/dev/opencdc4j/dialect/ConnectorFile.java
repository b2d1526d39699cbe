package dev.opencdc4j.dialect;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.TextFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads a connector's configuration, as Kafka Connect or Debezium Server take it. */
final class ConnectorFile {
    private static final Map<String, String> SERVER_PREFIXES = Map.of(
            "debezium.source.", "",
            "debezium.format.value.", "value.converter.",
            "debezium.format.key.", "key.converter.",
            "debezium.transforms", "transforms");

    private ConnectorFile() {}

    static Map<String, @Nullable Object> read(Path file) {
        String text = TextFiles.read(file, Kind.SETTINGS);
        try {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            parse(text).forEach((key, value) -> entries.put(connectKey(String.valueOf(key)), value));
            // Any text parses as properties, and the wrong file would pass for "all defaults".
            if (entries.keySet().stream()
                    .noneMatch(key -> key.matches("[a-z]+(\\.[a-z0-9_]+)+|producer|output_\\w+|exclude_columns"))) {
                throw new OpenCdcException(
                        Kind.SETTINGS, "expected a connector's settings such as connector.class, found none");
            }
            return entries;
        } catch (OpenCdcException e) {
            throw e.at(file.toString());
        }
    }

    private static Map<?, ?> parse(String text) {
        if (text.stripLeading().startsWith("{")) {
            return config(Plain.object(parseJson(text)));
        }
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new OpenCdcException(Kind.SETTINGS, "not a properties file: " + e.getMessage(), e);
        }
        return properties;
    }

    /** The parser's own words may quote the file, which holds passwords; only the place is passed on. */
    private static @Nullable Object parseJson(String text) {
        try {
            return Json.DEFAULT.parse(text);
        } catch (OpenCdcException e) {
            throw new OpenCdcException(Kind.SETTINGS, e.problem().split(": ", 2)[0]);
        }
    }

    private static Map<?, ?> config(Map<String, @Nullable Object> json) {
        return json.get("config") instanceof Map<?, ?> config ? config : json;
    }

    private static String connectKey(String key) {
        return SERVER_PREFIXES.entrySet().stream()
                .filter(prefix -> key.startsWith(prefix.getKey()))
                .map(prefix -> prefix.getValue() + key.substring(prefix.getKey().length()))
                .findFirst()
                .orElse(key);
    }
}
