package dev.opencdc4j.dialects.opencdc;

import static dev.opencdc4j.dialects.opencdc.Records.RAW_AS_TEXT;
import static dev.opencdc4j.dialects.opencdc.Records.after;
import static dev.opencdc4j.dialects.opencdc.Records.cases;
import static dev.opencdc4j.dialects.opencdc.Records.catalog;
import static dev.opencdc4j.dialects.opencdc.Records.change;
import static dev.opencdc4j.dialects.opencdc.Records.message;
import static dev.opencdc4j.dialects.opencdc.Records.opencdc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnwrapperTest {
    private static EventReader unwrapping(String dialect) {
        return opencdc(Settings.none().with("opencdc.unwrap", dialect)).reader();
    }

    private static Map<String, Object> recorded(String id) throws IOException {
        return cases("unwrap.jsonl").stream()
                .filter(line -> line.get("id").equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** The record that Conduit's processor was given. */
    private static Message input(String id) throws IOException {
        Map<String, Object> input = Plain.object(recorded(id).get("input"));
        Function<Object, Data> raw = data -> data == null
                ? null
                : new RawData(Bytes.ofBase64((String) Plain.object(data).get("raw")));
        return Message.of(new ChangeRecord(
                        Position.of("outer"),
                        Operation.CREATE,
                        Metadata.of(Map.of("opencdc.collection", "topic-a")),
                        raw.apply(input.get("key")),
                        Change.of(null, raw.apply(input.get("after"))))
                .toJson());
    }

    @ParameterizedTest
    @ValueSource(strings = {"dbz-create", "dbz-update-transaction", "dbz-delete-scalar-key", "oc-update"})
    void agreesWithConduit(String id) throws IOException {
        ChangeRecord conduits = ChangeRecord.fromJson(((String) recorded(id).get("json")).getBytes(UTF_8));
        ChangeRecord ours = change(unwrapping(id.startsWith("oc") ? "opencdc" : "debezium"), input(id));
        assertThat(ours.position()).isEqualTo(conduits.position());
        assertThat(ours.operation()).isEqualTo(conduits.operation());
        assertThat(ours.payload()).isEqualTo(conduits.payload());
    }

    @Test
    void keepsWhatConduitRoundsOrLeavesEncoded() throws IOException {
        EventReader reader = unwrapping("debezium");
        assertThat(after(change(reader, input("dbz-decimal-not-decoded"))).get("price"))
                .isEqualTo(new BigDecimal("19.99"));
        assertThat(change(reader, input("dbz-delete-scalar-key")).key())
                .isEqualTo(new RawData(Bytes.ofUtf8("12345678")));
        ChangeRecord update = change(reader, input("dbz-update-transaction"));
        assertThat(update.key()).isEqualTo(StructuredData.of(Map.of("id", 41L)));
        assertThat(update.metadata().log()).contains(LogPosition.ofLsn(24_023_128));
        assertThat(update.metadata().readAt()).contains(Instant.ofEpochSecond(0, 1_709_214_307_123_456_789L));
        assertThat(update.metadata().table()).contains(new TableName("shop", "public", "orders"));
    }

    @Test
    void readsWhatConduitFailsOn() throws IOException {
        EventReader reader = unwrapping("debezium");
        assertThat(after(change(reader, input("dbz-no-wrapper"))).get("id")).isEqualTo(1L);
        assertThat(reader.read(input("dbz-truncate"))).singleElement().isInstanceOf(Truncate.class);
        assertThat(((Tombstone) reader.read(input("dbz-tombstone")).get(0)).key())
                .isEqualTo(StructuredData.of(Map.of("id", 1L)));
        assertThat(change(unwrapping("opencdc"), input("oc-null-metadata")).payload())
                .isEqualTo(Change.NONE);
    }

    @Test
    void typesAnEventInAFieldByTheCatalog() {
        Settings settings =
                Settings.connectorDefaults().with("opencdc.unwrap", "debezium").with("opencdc.unwrap.field", "event");
        EventReader reader = opencdc(settings).reader(catalog(new ColumnType.Decimal(9, 2)));
        String wrapper =
                "{'operation':'create','metadata':{'a':'b'},'payload':{'after':{'%s':{'op':'c','after':{'c':'AeI6'},'source':{'table':'t'}}}}}";
        ChangeRecord record = change(reader, message(wrapper.formatted("event")));
        assertThat(after(record).get("c")).isEqualTo(new BigDecimal("1234.50"));
        assertThat(record.metadata().asMap()).containsEntry("a", "b");
        assertThatThrownBy(() -> reader.read(message(wrapper.formatted("other"))))
                .hasMessageContaining("the field \"event\"");
    }

    @Tag("public-data")
    @ParameterizedTest
    @ValueSource(strings = {"debezium", "opencdc"})
    void givesWhatConduitsDocumentationWants(String dialect) throws IOException {
        Path file = Path.of(System.getProperty("public.data"), "events", "conduit", "unwrap." + dialect + ".json");
        Map<String, Object> example =
                Plain.object(Plain.array(Plain.object(Json.DEFAULT.parse(Files.readAllBytes(file)))
                                .get("examples"))
                        .get(0));
        Function<String, Message> record =
                name -> Message.of(JsonOut.text(example.get(name)).getBytes(UTF_8));
        Settings settings = RAW_AS_TEXT.with("opencdc.unwrap", dialect);
        if (Plain.object(example.get("config")).get("field").equals(".Payload.After.nested")) {
            settings = settings.with("opencdc.unwrap.field", "nested");
        }
        assertThat(opencdc(settings).reader().read(record.apply("have")))
                .isEqualTo(opencdc(RAW_AS_TEXT).reader().read(record.apply("want")));
    }

    @Test
    void takesTheRowOfAKafkaConnectRecord() throws IOException {
        ChangeRecord conduits =
                ChangeRecord.fromJson(((String) recorded("kc-struct").get("json")).getBytes(UTF_8));
        ChangeRecord ours = change(unwrapping("debezium-flat"), input("kc-struct"));
        assertThat(ours.key()).isEqualTo(conduits.key());
        assertThat(ours.payload()).isEqualTo(conduits.payload());
    }
}
