package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.schemas.Violation;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What was recorded, and what our writers emit, is valid under both engines and under the validator. */
class SchemasAcceptRealEventsTest {
    /** The recorded values that really break their column, because Debezium changed them. */
    private static final Map<String, Set<String>> BROKEN = Map.of(
            // YEAR 0000 arrives as 1900.
            "mariadb-types", Set.of("t_date.c_year minimum"),
            "mariadb-types-string", Set.of("t_date.c_year minimum"),
            // As a double, a decimal of all nines is rounded to one digit more.
            "mariadb-types-double",
                    Set.of(
                            "t_date.c_year minimum",
                            "t_decimal.c_38_10 exclusiveMaximum",
                            "t_decimal.c_38_10 exclusiveMinimum",
                            "t_decimal.c_65_30 exclusiveMinimum"),
            "postgres-types-double",
                    Set.of(
                            "t_decimal.c_38_10 exclusiveMaximum",
                            "t_decimal.c_38_10 exclusiveMinimum",
                            "t_decimal.c_60_20 exclusiveMinimum"));

    private static final Map<String, Engines> ENGINES = new ConcurrentHashMap<>();

    @TempDir
    Path folder;

    static Stream<Recording> recordings() {
        return Stream.concat(Recording.all().stream(), Stream.of(new Recording("postgres-shop-flattened")));
    }

    static Stream<String> dialects() {
        return Schemas.dialects().stream();
    }

    private static String dialectOf(Recording recording) {
        return recording.name().endsWith("flattened") ? "debezium-flat" : "debezium";
    }

    private static Engines engines(String schema) {
        return ENGINES.computeIfAbsent(schema, Engines::new);
    }

    /** The catalog before each ALTER TABLE of a recording, and at its end. */
    private List<Catalog> stages(Recording recording) throws IOException {
        List<Catalog> stages = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        for (String part : Files.readString(recording.file("changes.sql")).split("(?m)^(?=ALTER TABLE)", -1)) {
            Path changes = Files.writeString(folder.resolve("changes.sql"), sql.append(part));
            Database database = recording.name().startsWith("postgres") ? Database.POSTGRESQL : Database.MARIADB;
            stages.add(Sources.read(List.of(recording.file("schema.sql"), changes), database)
                    .require(table -> true));
        }
        return stages;
    }

    /** The table at the stage at which it had the event's columns, and the fewest others. */
    private static Optional<Table> asItStood(Event event, List<Catalog> stages) {
        if (!(event instanceof ChangeRecord || event instanceof Tombstone)) {
            return Optional.empty();
        }
        Data image = event instanceof ChangeRecord change ? change.payload().after() : null;
        Set<String> names = image instanceof StructuredData row ? row.asMap().keySet() : Set.of();
        return stages.stream()
                .flatMap(stage -> event.metadata().table().flatMap(stage::find).stream())
                .filter(table -> names.stream().allMatch(name -> table.indexOf(name) >= 0))
                .min(Comparator.comparing(table -> table.columns().size()));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void everyRecordedEvent(Recording recording) throws IOException {
        String dialect = dialectOf(recording);
        Judging judging = new Judging(dialect, recording.settings());
        EventReader reader = Dialects.named(dialect, recording.settings()).reader(recording.catalog());
        List<Catalog> stages = stages(recording);
        for (Form form : Form.values()) {
            for (Message message : recording.messages(form)) {
                judging.judge(
                        message, asItStood(reader.read(message).get(0), stages).orElse(null));
            }
        }
        assertThat(judging.violations)
                .containsExactlyInAnyOrderElementsOf(BROKEN.getOrDefault(recording.name(), Set.of()));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void whatEveryWriterMakesOfIt(Recording recording) throws IOException {
        List<Catalog> stages = stages(recording);
        EventReader reader =
                Dialects.named(dialectOf(recording), recording.settings()).reader(recording.catalog());
        List<Event> events = recording.messages(Form.WITH_SCHEMA).stream()
                .map(message -> reader.read(message).get(0))
                .toList();
        Set<String> broken = BROKEN.getOrDefault(recording.name(), Set.of()).stream()
                .map(violation -> violation.split(" ", 2)[0])
                .collect(Collectors.toSet());
        for (String dialect : Schemas.dialects()) {
            Map<Optional<Table>, List<Event>> byTable =
                    events.stream().collect(Collectors.groupingBy(event -> asItStood(event, stages)));
            byTable.forEach((table, its) -> {
                Settings settings = table.map(known -> Settings.connectorDefaults()
                                .withTable(known.name().qualified()))
                        .orElse(Settings.connectorDefaults());
                assertThat(written(dialect, settings, table.orElse(null), its).violations)
                        .as(dialect)
                        .allMatch(violation -> broken.contains(violation.split(" ", 2)[0]));
            });
        }
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void whatAWriterMakesOfRandomHistories(String dialect) {
        List<Map<String, String>> modes = EveryPairOfDialectsTest.modes().toList();
        for (int seed = 0; seed < Integer.getInteger("histories", 100); seed++) {
            RandomChanges history = new RandomChanges(seed);
            Settings settings = Settings.connectorDefaults()
                    .withTable(history.table.name().qualified())
                    .with(modes.get(seed % modes.size()));
            Judging judging = written(dialect, settings, history.table, history.events);
            // The histories give MySQL the infinite dates that only PostgreSQL has.
            boolean mysql = history.table.database().orElseThrow() == Database.MYSQL;
            assertThat(judging.violations)
                    .as("seed %s", seed)
                    .allMatch(violation -> mysql && violation.endsWith(" range"));
            assertThat(judging.refusedBySchema).as("seed %s", seed).isZero();
        }
    }

    private static Judging written(String dialect, Settings settings, @Nullable Table table, List<Event> events) {
        EventWriter writer =
                Dialects.named(dialect, settings).writer(table == null ? Catalog.empty() : Catalog.of(table));
        Judging judging = new Judging(dialect, settings);
        for (Event event : events) {
            List<Message> messages = List.of();
            try {
                messages = writer.write(event).messages();
            } catch (OpenCdcException e) {
                assertThat(e.kind()).isEqualTo(Kind.LOSS);
            }
            messages.forEach(message -> judging.judge(message, table));
        }
        return judging;
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void noSchemaTakesAnotherDialectsRows(String dialect) {
        Engines engines = engines(Schemas.of(dialect).value());
        Validator validator = Validator.of(dialect);
        List<byte[]> others = new ArrayList<>(List.of("{}".getBytes(UTF_8)));
        Recording shop = new Recording("postgres-shop");
        for (String other : Schemas.dialects().stream()
                .filter(name -> !name.equals(dialect))
                .toList()) {
            for (String wrapped : List.of("true", "false")) {
                EventWriter writer = Dialects.named(
                                other,
                                Settings.connectorDefaults()
                                        .allowingLoss()
                                        .with("value.converter.schemas.enable", wrapped))
                        .writer(shop.catalog());
                shop.events(Form.WITH_SCHEMA, shop.catalog()).stream()
                        .filter(ChangeRecord.class::isInstance)
                        .flatMap(change -> writer.write(change).messages().stream())
                        .map(Message::value)
                        .filter(Objects::nonNull)
                        .forEach(others::add);
            }
        }
        assertThat(others).hasSizeGreaterThan(200).allSatisfy(value -> {
            assertThat(engines.objections(value)).isNotEmpty();
            assertThat(validator.validate(value)).isNotEmpty();
        });
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void aSchemaIsADraft7SchemaThatTakesItsExamples(String dialect) {
        String schema = Schemas.of(dialect).value();
        assertThat(new Engines(Engines.metaSchema()).objections(schema.getBytes(UTF_8)))
                .isEmpty();
        assertThat(Plain.array(Plain.object(Json.DEFAULT.parse(schema)).get("examples")))
                .isNotEmpty()
                .allSatisfy(example -> {
                    byte[] value = JsonOut.text(example).getBytes(UTF_8);
                    assertThat(engines(schema).objections(value)).isEmpty();
                    assertThat(Validator.of(dialect).validate(value)).isEmpty();
                });
    }

    /** The recordings of Conduit's encoder include records that it writes and that are no change. */
    @Test
    void whatConduitWrote() {
        Engines engines = engines(Schemas.of("opencdc").value());
        Validator validator = Validator.of("opencdc");
        Map<String, List<Object>> refused = new HashMap<>();
        for (Map<String, Object> record :
                Recording.objects(Path.of(System.getProperty("testdata"), "conduit", "encode.jsonl"))) {
            if (record.get("json") instanceof String json) {
                List<Violation> found = validator.validate(json.getBytes(UTF_8));
                found.forEach(violation -> refused.computeIfAbsent(violation.pointer(), first -> new ArrayList<>())
                        .add(record.get("id")));
                if (found.isEmpty()) {
                    assertThat(engines.objections(json.getBytes(UTF_8))).isEmpty();
                }
            }
        }
        assertThat(refused)
                .isEqualTo(Map.of(
                        "/operation", List.of("zero-record", "op-unknown-7"),
                        "/payload/after/i", List.of("float32-nan-infinity"),
                        "/payload/after",
                                List.of(
                                        "position-binary",
                                        "raw-nil",
                                        "structured-nil",
                                        "metadata-all-standard",
                                        "metadata-other-version",
                                        "metadata-empty-key-and-value",
                                        "metadata-invalid-utf8")));
    }

    /** Shows messages to both engines and to the validator, and keeps what the validator finds. */
    private static final class Judging {
        final Set<String> violations = new TreeSet<>();
        int refusedBySchema;

        private final String dialect;
        private final Settings settings;
        private final Schemas schemas;
        private final boolean hasJsonKeys;
        private final Map<Optional<Table>, Judges> judges = new HashMap<>();

        private record Judges(
                Validator validator,
                Engines value,
                @Nullable Engines key) {}

        Judging(String dialect, Settings settings) {
            this.dialect = dialect;
            this.settings = settings;
            this.schemas = Schemas.of(dialect);
            this.hasJsonKeys = !Set.of("mapr", "upsolver", "canal").contains(dialect);
        }

        private Judges judges(@Nullable Table table) {
            return judges.computeIfAbsent(
                    Optional.ofNullable(table),
                    same -> new Judges(
                            Validator.of(dialect, table == null ? Catalog.empty() : Catalog.of(table), settings),
                            engines(table == null ? schemas.value() : schemas.value(table, settings)),
                            hasJsonKeys
                                    ? engines(table == null ? schemas.key() : schemas.key(table, settings))
                                    : null));
        }

        void judge(Message message, @Nullable Table table) {
            assertThat(objections(message, judges(null))).as("%s", message).isEmpty();
            List<Violation> found = judges(table).validator.validate(message);
            List<String> objections = objections(message, judges(table));
            assertThat(found.stream().map(Violation::pointer))
                    .as("%s %s", dialect, table)
                    .containsAll(objections);
            refusedBySchema += objections.size();
            found.forEach(violation -> violations.add(
                    table == null || violation.column() == null
                            ? violation.toString()
                            : table.name().name() + "." + violation.column() + " " + violation.rule()));
        }

        private static List<String> objections(Message message, Judges judges) {
            List<String> places = new ArrayList<>();
            if (message.value() != null) {
                places.addAll(judges.value.objections(message.value()));
            }
            if (message.key() != null && judges.key != null) {
                places.addAll(judges.key.objections(message.key()));
            }
            return places;
        }
    }
}
