package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.typed.Replica;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;

/** Other projects' Debezium fixtures are read and written back, or refused for a true reason. */
@Tag("public-data")
class PublicEventsTest {
    private static final Map<String, String> REFUSED = Map.of(
            // Bare documents, without an envelope.
            "event-bson.txt", "found no op",
            "event-json.txt", "found no op",
            "event-insert.txt", "MongoDB",
            "event-update.txt", "MongoDB",
            "event-delete.txt", "MongoDB",
            // An update with neither image.
            "debezium-record-invalid.json", "expected the row after",
            // One event's schema says int32 where its row has bytes.
            "debezium-data-schema-include.json", "found \"AQ==\"");

    private static Path root() {
        return Path.of(System.getProperty("public.data"), "events");
    }

    static List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(root())) {
            return files.map(file -> root().relativize(file).toString())
                    .filter(name -> name.matches("(?!conduit/).*debezium.*\\.(json|txt)") && !name.contains("LICENSE"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void isReadOrRefused(String file) throws IOException {
        boolean bareRow = file.endsWith("serde-unwrapped.json");
        Dialect dialect = Dialects.named(bareRow ? "debezium-flat" : "debezium", Settings.none());
        String refusal = REFUSED.keySet().stream()
                .filter(file::contains)
                .map(REFUSED::get)
                .findFirst()
                .orElse(null);
        List<Message> messages = messages(file);
        assertThat(messages).isNotEmpty();
        int refused = 0;
        for (Message message : messages) {
            Event event;
            try {
                event = dialect.reader().read(message).get(0);
            } catch (OpenCdcException e) {
                assertThat(refusal).as(e.getMessage()).isNotNull();
                assertThat(e).hasMessageContaining(refusal);
                refused++;
                continue;
            }
            if (event instanceof ChangeRecord change) {
                assertThat(dialect.reader()
                                .read(dialect.writer().write(change).messages().get(0)))
                        .singleElement()
                        .extracting(read -> ((ChangeRecord) read).payload())
                        .isEqualTo(change.payload());
            }
        }
        assertThat(refused > 0).as("refused").isEqualTo(refusal != null);
    }

    @Test
    void flinksProductsAddUpToTheWeightsThatItsOwnTestExpects() throws IOException {
        Table product = Table.named("products")
                .column(Column.of("id", ColumnType.INT32))
                .column(Column.of("name", ColumnType.TEXT))
                .column(Column.of("weight", ColumnType.Simple.FLOAT))
                .key("id")
                .build();
        Replica<StructuredData> replica = Replica.of(product);
        for (Message message : messages("flink-connector-kafka/debezium-data-schema-exclude.txt")) {
            Dialects.named("debezium", Settings.none())
                    .reader(Catalog.of(product))
                    .read(message)
                    .forEach(replica::apply);
        }
        Map<String, BigDecimal> weights = new TreeMap<>();
        replica.rows()
                .forEach(row -> weights.merge(
                        (String) row.get("name"),
                        new BigDecimal(row.get("weight").toString()).setScale(3, RoundingMode.HALF_UP),
                        BigDecimal::add));
        assertThat(weights)
                .hasToString(
                        "{12-pack drill bits=0.800, car battery=8.100, hammer=2.625, jacket=0.600, rocks=5.100, scooter=3.140, spare tire=22.200}");
    }

    /** Some fixtures open with a licence, some alternate keys and values, and some name their events in an object. */
    static List<Message> messages(String file) throws IOException {
        String text = Files.readString(root().resolve(file))
                .replaceFirst("(?s)\\A\\s*/\\*.*?\\*/", "")
                .replaceAll("(?m)^#.*", "");
        List<byte[]> values = new ArrayList<>();
        try (JsonParser parser = Json.DEFAULT.parser(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))) {
            while (parser.nextToken() != null) {
                Object json = Json.plain(parser);
                Iterable<?> events = json instanceof Map<?, ?> named && named.containsKey("expected_snapshot")
                        ? named.values()
                        : List.of(json);
                events.forEach(
                        event -> values.add(JsonOut.plain(256).value(event).toBytes()));
            }
        }
        boolean keyed = file.contains("debezium-bson") || file.contains("debezium-avro");
        List<Message> messages = new ArrayList<>();
        for (int i = keyed ? 1 : 0; i < values.size(); i += keyed ? 2 : 1) {
            messages.add(Message.of(keyed ? values.get(i - 1) : null, values.get(i)));
        }
        return messages;
    }
}
