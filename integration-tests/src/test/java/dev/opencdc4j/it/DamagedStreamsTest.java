package dev.opencdc4j.it;

import static dev.opencdc4j.it.Judge.broken;
import static dev.opencdc4j.it.WireOracle.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.it.Recording.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every message of the shop recordings is removed, and altered in every column; what matters must fail. */
class DamagedStreamsTest {
    @ParameterizedTest
    @CsvSource({
        "postgres-shop, BARE_VALUES",
        "postgres-shop, WITHOUT_SCHEMA",
        "mariadb-shop, BARE_VALUES",
        "mariadb-shop, WITHOUT_SCHEMA"
    })
    void everyDamageThatMattersFails(String name, Form form) {
        Recording recording = new Recording(name);
        Judge judge = new Judge(recording);
        List<Message> messages = recording.messages(form);
        List<Map<String, Object>> values = messages.stream()
                .map(message -> object(message.value() == null ? null : Json.DEFAULT.parse(message.value())))
                .toList();
        WireOracle whole = WireOracle.of(values);
        assertThat(whole.staleBefores()).isEmpty();
        assertThat(whole.wrongCounts()).isEmpty();
        recording.tables().forEach(table -> assertThat(whole.rows().get(table)).hasSameSizeAs(recording.truth(table)));

        List<String> missed = new ArrayList<>();
        int mattered = 0;
        for (int i = 0; i < values.size(); i++) {
            for (Map.Entry<String, Map<String, Object>> damage :
                    damages(values.get(i)).entrySet()) {
                List<Map<String, Object>> damaged = new ArrayList<>(values);
                damaged.set(i, damage.getValue());
                WireOracle outcome = WireOracle.of(damaged);
                if (outcome.equals(whole)) {
                    continue;
                }
                mattered++;
                List<Message> capture = with(messages, i, damage.getValue());
                // Old rows and counts are checked without the final rows, too.
                Report report = outcome.rows().equals(whole.rows()) ? judge.alone(capture) : judge.withTruth(capture);
                if (report.conforms()) {
                    missed.add("line " + (i + 1) + ", " + damage.getKey());
                }
            }
        }
        assertThat(missed).isEmpty();
        assertThat(mattered).isGreaterThan(300);
    }

    private static List<Message> with(List<Message> messages, int index, Map<String, Object> value) {
        List<Message> capture = new ArrayList<>(messages);
        Message old = capture.remove(index);
        if (!value.isEmpty()) {
            Message altered = Message.of(
                            old.key(), JsonOut.plain(256).value(value).toBytes())
                    .withHeaders(old.headers());
            capture.add(index, old.topic().map(altered::withTopic).orElse(altered));
            if ("u".equals(value.get("op")) && capture.get(index + 1).value() == null) {
                capture.remove(index + 1); // The tombstone of what is no longer a delete.
            }
        }
        return capture;
    }

    /** The damaged forms of a message, by name. An empty one is removed. */
    private static Map<String, Map<String, Object>> damages(Map<String, Object> value) {
        Map<String, Map<String, Object>> damages = new LinkedHashMap<>(Map.of("removed", Map.of()));
        for (String image : List.of("before", "after")) {
            Map<String, Object> row = object(value.get(image));
            row.forEach((column, cell) -> {
                damages.put(image + " " + column, set(value, image, set(row, column, other(column, cell))));
                if (cell != null && !column.matches("id|order_id|line_no|code")) {
                    damages.put(image + " " + column + " null", set(value, image, set(row, column, null)));
                }
            });
        }
        Map<String, Object> source = object(value.get("source"));
        if (value.containsKey("op")) {
            String transaction = source.containsKey("txId") ? "txId" : "gtid";
            damages.put(
                    "transaction",
                    set(value, "source", set(source, transaction, source.containsKey("txId") ? (Object) 9L : "0-1-9")));
            damages.put("table", set(value, "source", set(source, "table", "others")));
        }
        if (value.get("after") != null) {
            damages.put("a delete", set(set(set(value, "op", "d"), "before", value.get("after")), "after", null));
        } else if (value.get("before") != null) {
            damages.put("an update", set(set(value, "op", "u"), "after", value.get("before")));
        }
        if (value.get("event_count") instanceof Long count) {
            damages.put("a higher count", set(value, "event_count", count + 1));
            damages.put("a lower count", set(value, "event_count", count - 1));
            List<Object> tables = new ArrayList<>((List<?>) value.get("data_collections"));
            tables.set(0, set(object(tables.get(0)), "event_count", 7L));
            damages.put("a table's count", set(value, "data_collections", tables));
        }
        return damages;
    }

    /** Another value that fits the column, so that no schema notices. */
    private static Object other(String column, Object cell) {
        return switch (column) {
            case "credit_limit", "total", "unit_price", "percent" -> "AQI=";
            case "signed_up_at" -> "2001-02-03T04:05:06Z";
            case "status" -> "cancelled";
            case "born_on", "loyalty_points" -> 12_345L;
            default ->
                cell instanceof Boolean flag
                        ? (Object) !flag
                        : cell instanceof Long number ? (Object) (number ^ 1) : "other";
        };
    }

    private static Map<String, Object> set(Map<String, Object> object, String member, Object value) {
        Map<String, Object> copy = new LinkedHashMap<>(object);
        copy.put(member, value);
        return copy;
    }

    /** In postgres-shop, lines 18 and 27 update customer 2, line 49 deletes it, and line 68 is the truncate. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1-17 19-26 27 18 28-87 | STREAM-7
            1-66 70-73 67-69 74-87 | STREAM-7
            1-13 15-69 14 70-87    | STREAM-7
            1-28 18 29-87          | STREAM-6
            1-87 49                | STREAM-6
            1-87 14                | STREAM-6
            1-87 68                | STREAM-6
            1 3-28 2 29-87         | STREAM-10
            1-18 20-87             | STREAM-11
            1-16 18-87             | STREAM-11
            1-10 12-87             | STREAM-11
            1-8 10-87              | STREAM-8
            """)
    void aMessageOutOfPlaceBreaksItsRule(String lines, String rule) {
        Recording recording = new Recording("postgres-shop");
        List<Message> all = recording.messages(Form.WITHOUT_SCHEMA);
        List<Message> capture = new ArrayList<>();
        for (String range : lines.split(" ", -1)) {
            String[] ends = range.split("-", -1);
            capture.addAll(all.subList(Integer.parseInt(ends[0]) - 1, Integer.parseInt(ends[ends.length - 1])));
        }
        assertThat(broken(new Judge(recording).alone(capture))).contains(rule);
    }

    @Test
    void aRedeliveryWithOtherValuesIsCorruption() {
        Recording recording = new Recording("postgres-shop");
        List<Message> all = recording.messages(Form.BARE_VALUES);
        List<Message> capture = new ArrayList<>(all.subList(0, 30));
        capture.add(Message.of(
                new String(all.get(17).value(), UTF_8).replace("Bo ", "Mo ").getBytes(UTF_8)));
        capture.addAll(all.subList(18, all.size()));
        assertThat(broken(new Judge(recording).withTruth(capture))).containsOnly("STREAM-5");
    }
}
