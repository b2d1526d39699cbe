package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.TypedTable;
import dev.opencdc4j.value.Bytes;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A MapR table's nested documents become nested records, which read what MapR's own library wrote. */
class NestedDocumentsTest {
    /** A field for each of OJAI's types. */
    private static final Catalog CATALOG = Catalog.fromJson("""
            {"tables": [{"name": "people", "key": ["_id"], "columns": [
              {"name": "_id", "type": "text", "nullable": false},
              {"name": "home", "type": {"kind": "struct", "fields": [
                {"name": "city", "type": "text"},
                {"name": "rooms", "type": {"kind": "list", "element": {"kind": "struct", "fields": [
                  {"name": "BOOLEAN", "type": "boolean"}, {"name": "STRING", "type": "text"},
                  {"name": "BYTE", "type": "int8"}, {"name": "SHORT", "type": "int16"},
                  {"name": "INT", "type": "int32"}, {"name": "LONG", "type": "int64"},
                  {"name": "FLOAT", "type": "float"}, {"name": "DECIMAL", "type": "decimal"},
                  {"name": "DATE", "type": "date"}, {"name": "TIME", "type": "time"},
                  {"name": "TIMESTAMP", "type": "timestamp_tz"}, {"name": "INTERVAL", "type": "duration"},
                  {"name": "BINARY", "type": "binary"}]}}}]}}]}]}
            """);

    @TempDir
    static Path folder;

    @SuppressWarnings("NullAway.Init")
    private static TypedTable<Object> people;

    @BeforeAll
    static void generate() {
        people = new GeneratedRecords(folder, List.of(CATALOG)).of(CATALOG).get(0);
    }

    private static Object replay(String home, String... mutations) {
        EventReader reader =
                Dialects.named("mapr", Settings.none().withTable("people")).reader(Catalog.of(people.table()));
        Replica<Object> replica = Replica.of(people);
        Stream.concat(
                        Stream.of("\"$RECORD_INSERT\",\"$$document\":{\"home\":" + home + "}"),
                        Stream.of(mutations).map(step -> "\"$RECORD_UPDATE\",\"$mutations\":[" + step + "]"))
                .flatMap(rest ->
                        reader
                                .read(Message.of(("{\"_id\":\"ada\",\"$opType\":" + rest + "}").getBytes(UTF_8)))
                                .stream())
                .forEach(replica::apply);
        return replica.rows().iterator().next();
    }

    private static Object get(Object record, String component) throws ReflectiveOperationException {
        assertThat(record.getClass().isRecord()).isTrue();
        for (RecordComponent each : record.getClass().getRecordComponents()) {
            if (each.getName().replace("_", "").equalsIgnoreCase(component)) {
                return each.getAccessor().invoke(record);
            }
        }
        throw new AssertionError(record + " has no " + component);
    }

    @Test
    void everyRecordedValueArrivesInItsNestedRecord() throws ReflectiveOperationException {
        int compared = 0;
        for (Map<String, @Nullable Object> vector :
                Recording.objects(Path.of(System.getProperty("testdata"), "ojai/values.jsonl"))) {
            // Only where OJAI wrote back what it was given, since it cuts or wraps some values.
            String written = String.valueOf(vector.get("withTags"));
            if (written.equals(vector.get("input"))
                    && vector.get("read") instanceof Map<?, ?> read
                    && read.get("v") instanceof Map<?, ?> value
                    && value.get("type") instanceof String type
                    && !type.matches("NULL|DOUBLE|MAP|ARRAY")) {
                Object person = replay("{\"rooms\":[" + written.replaceFirst("\"v\"", '"' + type + '"') + "]}");
                Object room = ((List<?>) get(get(person, "home"), "rooms")).get(0);
                assertThat(get(room, type)).as(written).isEqualTo(asJava(type, String.valueOf(value.get("value"))));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(20);
    }

    private static Object asJava(String type, String text) {
        return switch (type) {
            case "BOOLEAN" -> Boolean.valueOf(text);
            case "BYTE" -> Byte.valueOf(text);
            case "SHORT" -> Short.valueOf(text);
            case "INT" -> Integer.valueOf(text);
            case "LONG" -> Long.valueOf(text);
            case "FLOAT" -> Float.valueOf(text);
            case "DECIMAL" -> new BigDecimal(new BigDecimal(text).toPlainString());
            case "DATE" -> LocalDate.ofEpochDay(Long.parseLong(text));
            case "TIME" -> LocalTime.ofNanoOfDay(Long.parseLong(text) * 1_000_000);
            case "TIMESTAMP" -> Instant.ofEpochMilli(Long.parseLong(text));
            case "INTERVAL" -> Duration.ofMillis(Long.parseLong(text));
            case "BINARY" -> Bytes.of(HexFormat.of().parseHex(text));
            default -> text;
        };
    }

    @Test
    void patchesReachIntoNestedRecords() throws ReflectiveOperationException {
        Object home = get(
                replay(
                        "{\"city\":\"Leeds\",\"rooms\":[{\"INT\":{\"$numberInt\":1}}]}",
                        "{\"$fieldPath\":\"home.rooms[0].INT\",\"$fieldOp\":\"$SET\",\"$fieldValue\":2}",
                        "{\"$fieldPath\":\"home.city\",\"$fieldOp\":\"$DELETE\"}"),
                "home");

        assertThat(get(home, "city")).isNull();
        assertThat(get(((List<?>) get(home, "rooms")).get(0), "int")).isEqualTo(2);
    }
}
