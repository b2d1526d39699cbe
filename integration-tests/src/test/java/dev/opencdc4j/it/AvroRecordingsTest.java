package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.avro.GenericRecords;
import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What Apicurio's converter made of Debezium's messages, beside the JSON of the same messages. */
class AvroRecordingsTest {
    @TempDir
    Path folder;

    private final Map<Path, Integer> ids = new HashMap<>();

    /** One message in both forms. The Avro one has Confluent's prefix, with the ids that it gives. */
    private record Twins(Message json, Message avro, int keyId, int valueId) {}

    static Stream<Recording> recordings() {
        return Recording.all().stream().filter(recording -> Files.exists(recording.file("avro")));
    }

    private Settings settings(Recording recording) {
        return recording.settings().with("opencdc.avro.schemas", folder.toString());
    }

    private List<Twins> twins(Recording recording) throws IOException {
        List<Message> json = recording.messages(Form.WITH_SCHEMA);
        List<Twins> twins = new ArrayList<>();
        for (Path topic : Recording.files(recording.file("avro"))) {
            List<String> index = Recording.lines(topic.resolve("index.tsv"));
            List<String> keys = Recording.lines(topic.resolve("keys.b64"));
            List<String> values = Recording.lines(topic.resolve("values.b64"));
            for (int i = 0; i < index.size(); i++) {
                String[] entry = index.get(i).split("\t", -1);
                if (!values.get(i).equals("!")) {
                    Message twin = json.get(Integer.parseInt(entry[0]) - 1);
                    int keyId = id(topic.resolve(entry[1]));
                    int valueId = id(topic.resolve(entry[2]));
                    Message avro = Message.of(framed(keyId, keys.get(i)), framed(valueId, values.get(i)))
                            .withHeaders(twin.headers())
                            .withTopic(twin.topic().orElseThrow());
                    twins.add(new Twins(twin, avro, keyId, valueId));
                }
            }
        }
        assertThat(twins).isNotEmpty();
        return twins;
    }

    private int id(Path schema) throws IOException {
        if (Files.isRegularFile(schema) && ids.putIfAbsent(schema, ids.size() + 1) == null) {
            Files.copy(schema, folder.resolve(ids.size() + ".avsc"));
        }
        return ids.getOrDefault(schema, -1);
    }

    private static byte @Nullable [] framed(int id, String base64) {
        byte[] body = base64.equals("-") ? null : Base64.getDecoder().decode(base64);
        return body == null
                ? null
                : ByteBuffer.allocate(5 + body.length)
                        .put((byte) 0)
                        .putInt(id)
                        .put(body)
                        .array();
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void everyBodyGivesTheEventOfItsJsonTwin(Recording recording) throws IOException {
        List<Twins> all = twins(recording);
        for (Catalog catalog : List.of(recording.catalog(), Catalog.empty())) {
            EventReader json = Dialects.named("debezium", settings(recording)).reader(catalog);
            EventReader avro =
                    Dialects.named("debezium-avro", settings(recording)).reader(catalog);
            for (Twins twins : all) {
                assertThat(avro.read(twins.avro)).isEqualTo(json.read(twins.json));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void everyBodyIsWrittenBackUnderItsSchemaButForTheListedSpellings(Recording recording) throws IOException {
        Catalog catalog = recording.catalog();
        EventReader reader =
                Dialects.named("debezium-avro", settings(recording)).reader(catalog);
        GenericRecords generic = GenericRecords.of(settings(recording));
        Map<List<Integer>, EventWriter> writers = new HashMap<>();
        List<String> differences = new ArrayList<>();
        int same = 0;
        List<Twins> all = twins(recording);
        for (Twins twins : all) {
            Event event = reader.read(twins.avro).get(0);
            Written written = writers.computeIfAbsent(
                            List.of(twins.keyId, twins.valueId),
                            pair -> Dialects.named(
                                            "debezium-avro",
                                            settings(recording)
                                                    .with(Map.of(
                                                            "key.converter.use.schema.id",
                                                            twins.keyId,
                                                            "value.converter.use.schema.id",
                                                            twins.valueId)))
                                    .writer(catalog))
                    .write(event);
            Message message = written.messages().get(0);
            assertThat(written.losses()).isEmpty();
            assertThat(reader.read(message)).containsExactly(event);
            assertThat(message.key()).isEqualTo(twins.avro.key());
            if (Arrays.equals(message.value(), twins.avro.value())) {
                same++;
                continue;
            }
            GenericRecord recorded = generic.valuesOf(twins.avro).get(0);
            GenericRecord ours = generic.valuesOf(message).get(0);
            assertThat(ours).as("other bytes for the same record").isNotEqualTo(recorded);
            compare("", recorded, ours, (ChangeRecord) event, differences);
        }
        assertThat(differences).isEmpty();
        assertThat(same).isGreaterThan(all.size() * 3 / 4);
    }

    /** The list of docs/avro.md. */
    private static void compare(
            String path,
            @Nullable Object recorded,
            @Nullable Object ours,
            ChangeRecord change,
            List<String> differences) {
        if (recorded instanceof GenericRecord one && ours instanceof GenericRecord other) {
            for (Schema.Field field : one.getSchema().getFields()) {
                compare(path + "/" + field.name(), one.get(field.pos()), other.get(field.pos()), change, differences);
            }
            return;
        }
        Data image = path.startsWith("/before/")
                ? change.payload().before()
                : change.payload().after();
        String column = path.substring(path.lastIndexOf('/') + 1);
        boolean invented =
                image instanceof StructuredData row && row.unavailable().contains(column);
        boolean padded = unpadded(recorded).equals(unpadded(ours)) && !(recorded instanceof ByteBuffer);
        boolean bits = column.contains("bit")
                && recorded instanceof ByteBuffer one
                && ours instanceof ByteBuffer other
                && BitSet.valueOf(one).equals(BitSet.valueOf(other));
        if (!Objects.equals(recorded, ours) && !invented && !padded && !bits) {
            differences.add(
                    change.metadata().table().orElseThrow().name() + path + ": " + recorded + " became " + ours);
        }
    }

    private static String unpadded(@Nullable Object text) {
        return String.valueOf(text).replaceAll("(:\\d\\d\\.\\d*?)0*Z", "$1Z").replace(".Z", "Z");
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void everyEventSurvivesEveryAvroDialectUnderOurOwnSchemas(Recording recording) {
        Catalog catalog = recording.catalog();
        for (String name : List.of("debezium-avro", "opencdc-avro", "typed-avro")) {
            Dialect dialect = Dialects.named(name, recording.settings());
            EventReader reader = dialect.reader(catalog);
            EventWriter writer = dialect.writer(catalog);
            for (Event event : recording.events(Form.WITH_SCHEMA, catalog)) {
                boolean described =
                        event.metadata().table().flatMap(catalog::find).isPresent();
                if (name.startsWith("debezium")
                        || (event instanceof ChangeRecord && (described || name.startsWith("opencdc")))) {
                    Written written = writer.write(event);
                    assertThat(written.losses()).isEmpty();
                    assertThat(reader.read(written.messages().get(0))).as(name).containsExactly(event);
                }
            }
        }
    }

    /** Every property and default counts, and so does their order, which is more than the canonical form asks. */
    @ParameterizedTest
    @CsvSource({"postgres-shop,pg.public.", "mariadb-shop,maria.shop."})
    void derivedSchemasAreTheRecordedOnes(String name, String topicPrefix) throws IOException {
        Recording recording = new Recording(name);
        List<String> alterations = Recording.lines(recording.file("changes.sql")).stream()
                .filter(line -> line.startsWith("ALTER TABLE customers"))
                .toList();
        assertThat(alterations).hasSize(2);
        for (int version = 0; version <= alterations.size(); version++) {
            Path later = Files.write(folder.resolve("later.sql"), alterations.subList(0, version));
            Database database = name.startsWith("postgres") ? Database.POSTGRESQL : Database.MARIADB;
            Catalog catalog = Sources.read(List.of(recording.file("schema.sql"), later), database)
                    .require(table -> true);
            assertThat(catalog.tables()).hasSize(4);
            for (Table table : catalog.tables()) {
                Path topic = recording
                        .file("avro")
                        .resolve(topicPrefix + table.name().name());
                boolean altered = version > 0 && table.name().name().equals("customers");
                assertThat(AvroSchemas.debeziumValue(table, recording.settings()))
                        .hasToString(
                                recorded(topic.resolve(altered ? "value." + (version + 1) + ".avsc" : "value.avsc")));
                assertThat(AvroSchemas.debeziumKey(table, recording.settings()).map(Schema::toString))
                        .isEqualTo(Optional.of(topic.resolve("key.avsc"))
                                .filter(Files::exists)
                                .map(AvroRecordingsTest::recorded));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "postgres-types,pg.public.,t_default t_decimal t_number t_date t_time t_text t_binary",
        "mariadb-types,maria.types.,t_default t_decimal t_integer t_date t_time t_binary t_spatial"
    })
    void derivedSchemasHaveTheRecordedCanonicalFormForEveryType(String name, String topicPrefix, String tables) {
        Recording recording = new Recording(name);
        Settings settings = recording.settings().with("database.include.list", "types");
        Catalog catalog = recording.catalog();
        for (String table : tables.split(" ", -1)) {
            Path topic = recording.file("avro").resolve(topicPrefix + table);
            // Only a snapshot has PostgreSQL's generated columns, so the log's schema is the second.
            Path file = topic.resolve(Files.exists(topic.resolve("value.2.avsc")) ? "value.2.avsc" : "value.avsc");
            Schema recorded = new Schema.Parser().parse(recorded(file));
            Table described = catalog.find(TableName.of(table)).orElseThrow();
            Schema derived = AvroSchemas.debeziumValue(described, settings);
            assertThat(SchemaNormalization.toParsingForm(derived))
                    .isEqualTo(SchemaNormalization.toParsingForm(recorded));
        }
    }

    private static String recorded(Path file) {
        return new Schema.Parser()
                .parse(String.join("\n", Recording.lines(file)))
                .toString();
    }
}
