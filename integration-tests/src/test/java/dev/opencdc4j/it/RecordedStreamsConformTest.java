package dev.opencdc4j.it;

import static dev.opencdc4j.it.Judge.broken;
import static dev.opencdc4j.it.Judge.failures;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.connector.Scenario;
import dev.opencdc4j.conformance.stream.ExpectedRows;
import dev.opencdc4j.conformance.stream.StreamCheck;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.typed.Replicas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stream rules raise no false alarm on real output, however it is captured, converted or delivered again. */
class RecordedStreamsConformTest {
    /** What Debezium really gets wrong, short of the final rows. */
    private static final Map<String, Set<String>> FAULTS = Map.of(
            "postgres-shop-1.4.2",
            Set.of("STREAM-8"), // It drops a truncate, and then creates a key again.
            "mariadb-types",
            Set.of("STREAM-1"), // YEAR 0000 becomes 1900.
            "mariadb-types-string",
            Set.of("STREAM-1"),
            "mariadb-types-double",
            Set.of("STREAM-1"), // A decimal is rounded up past its precision.
            "postgres-types-double",
            Set.of("STREAM-1"));

    private static final List<String> WHOLE = List.of(
            "postgres-shop",
            "mariadb-shop",
            "mariadb-shop-1.4.2",
            "postgres-identity",
            "postgres-corners",
            "postgres-restarted");

    static Stream<Arguments> everyForm() {
        return ReplayMatchesTruthTest.cases();
    }

    static Stream<Recording> whole() {
        return WHOLE.stream().map(Recording::new);
    }

    @ParameterizedTest
    @MethodSource("everyForm")
    void onlyRealFaultsFail(Recording recording, Form form) {
        Report report = new Judge(recording).alone(recording.messages(form)).demanding(Level.SHOULD);
        assertThat(broken(report))
                .as("%s", failures(report))
                .isEqualTo(FAULTS.getOrDefault(recording.name(), Set.of()));
    }

    @ParameterizedTest
    @MethodSource("everyForm")
    void withoutTablesThereIsNoFalseAlarmEither(Recording recording, Form form) {
        Report report =
                new Judge(recording, "debezium", Catalog.empty(), Settings.none()).alone(recording.messages(form));
        assertThat(broken(report))
                .as("%s", failures(report))
                .isSubsetOf(FAULTS.getOrDefault(recording.name(), Set.of()));
    }

    @ParameterizedTest
    @MethodSource("whole")
    void theFinalRowsAreTheDatabases(Recording recording) {
        Judge judge = new Judge(recording);
        for (Form form : Form.values()) {
            assertThat(failures(judge.withTruth(recording.messages(form)))).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres-shop", "mariadb-shop"})
    void keysAndSchemaBlocksDoInPlaceOfTables(String name) {
        Recording recording = new Recording(name);
        Judge judge = new Judge(recording, "debezium", Catalog.empty(), Settings.none());
        Report report = judge.withTruth(recording.messages(Form.WITH_SCHEMA));
        assertThat(failures(report)).isEmpty();
        assertThat(report.results(Standing.PASSED)).extracting(Result::id).contains("STREAM-9", "STREAM-13");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres-types", "postgres-types-string", "mariadb-types", "mariadb-types-numeric"})
    void aValueDiffersFromTheDatabasesOnlyWhereDebeziumLostIt(String name) {
        Recording recording = new Recording(name);
        Catalog catalog = recording.catalog();
        Set<String> lost = ReplayMatchesTruthTest.misses(recording, Form.WITH_SCHEMA, 1).stream()
                .filter(miss -> miss.table().streams(miss.column()))
                .map(miss -> miss.table().name().name() + " " + miss.id() + " "
                        + miss.column().name())
                .collect(Collectors.toSet());
        Set<String> reported = new HashSet<>();
        Pattern difference = Pattern.compile("has another (.*) in the row \\{\"id\":\"(\\d+)\"}");
        for (String table : recording.tables()) {
            List<Message> own = recording.messages(Form.WITH_SCHEMA).stream()
                    .filter(message -> message.topic().orElseThrow().endsWith("." + table.replace(' ', '_')))
                    .toList();
            String truth = String.join("\n", Recording.lines(recording.file("truth/" + table + ".jsonl")));
            Report report = StreamCheck.judge(
                    own, "debezium", catalog, recording.settings(), ExpectedRows.of(Map.of(table, truth)));
            for (Result failure : report.results(Standing.FAILED)) {
                Matcher found = difference.matcher(failure.message());
                for (String column : found.find() ? found.group(1).split(", ", -1) : new String[0]) {
                    reported.add(table + " " + found.group(2) + " " + column);
                }
            }
        }
        assertThat(reported).isNotEmpty().containsExactlyInAnyOrderElementsOf(lost);
    }

    @Test
    void aDroppedTruncateLeavesRowsBehind() {
        Recording old = new Recording("postgres-shop-1.4.2");
        assertThat(broken(new Judge(old).withTruth(old.messages(Form.BARE_VALUES))))
                .containsOnly("STREAM-8", "STREAM-13");
    }

    @ParameterizedTest
    @MethodSource("whole")
    void aRestartMayGoBackFromAnyMessageToAnyEarlierOne(Recording recording) {
        Judge judge = new Judge(recording);
        List<Message> all = recording.messages(Form.WITHOUT_SCHEMA);
        Random random = new Random(7);
        for (int i = 0; i < 400; i++) {
            int stop = 1 + random.nextInt(all.size());
            int resume = random.nextInt(stop);
            List<Message> capture = new ArrayList<>(all.subList(0, stop));
            capture.addAll(all.subList(resume, all.size()));
            boolean keyless = !recording.name().endsWith("-shop") && isAmbiguous(all, stop, resume);
            assertThat(failures(keyless ? judge.alone(capture) : judge.withTruth(capture)))
                    .as("back from line %d to line %d", stop, resume + 1)
                    .isEmpty();
        }
    }

    /** Without a key or transaction metadata, a row that comes twice in a row may as well be two equal rows. */
    private static boolean isAmbiguous(List<Message> all, int stop, int resume) {
        return all.get(stop - 1).key() == null && all.get(resume).key() == null;
    }

    @ParameterizedTest
    @MethodSource("whole")
    void aCaptureMayBeginAndEndAnywhereAfterTheSnapshot(Recording recording) {
        Judge judge = new Judge(recording);
        List<Message> all = recording.messages(Form.WITHOUT_SCHEMA);
        for (int cut = 1; cut < all.size(); cut++) {
            assertThat(failures(judge.alone(all.subList(0, cut))))
                    .as("up to line %d", cut)
                    .isEmpty();
            List<Message> rest = all.subList(cut, all.size());
            if (rest.stream().noneMatch(message -> text(message).contains("\"op\":\"r\""))) {
                assertThat(failures(judge.alone(rest))).as("after line %d", cut).isEmpty();
            }
        }
    }

    private static String text(Message message) {
        return message.value() == null ? "" : new String(message.value(), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres-shop", "mariadb-shop"})
    void partitionsMayBeReadInAnyOrder(String name) {
        Recording recording = new Recording(name);
        Judge judge = new Judge(recording);
        List<Message> all = recording.messages(Form.WITHOUT_SCHEMA);
        Random random = new Random(11);
        for (int round = 0; round < 60; round++) {
            Map<String, Integer> byKey = new HashMap<>();
            Map<String, Deque<Message>> lanes = new LinkedHashMap<>();
            for (Message message : all) {
                String topic = message.topic().orElseThrow();
                int partition = message.key() == null
                        ? random.nextInt(3)
                        : byKey.computeIfAbsent(topic + new String(message.key(), UTF_8), key -> random.nextInt(3));
                lanes.computeIfAbsent(topic + partition, lane -> new ArrayDeque<>())
                        .add(message.at(topic, partition, 0));
            }
            List<Deque<Message>> left = new ArrayList<>(lanes.values());
            List<Message> capture = new ArrayList<>();
            while (!left.isEmpty()) {
                Deque<Message> lane = left.get(random.nextInt(left.size()));
                capture.add(lane.remove());
                left.removeIf(Deque::isEmpty);
            }
            assertThat(failures(judge.withTruth(capture))).as("round %d", round).isEmpty();
        }
    }

    static Stream<Arguments> everyDialect() {
        return Dialects.names().stream()
                .flatMap(
                        dialect -> Stream.of("postgres-shop", "mariadb-shop").map(name -> Arguments.of(dialect, name)));
    }

    /** Not every dialect can say a truncate, so the table that has one is left out. */
    @ParameterizedTest
    @MethodSource("everyDialect")
    void everyDialectIsJudged(String dialect, String name) {
        Recording recording = new Recording(name);
        Catalog catalog = recording.catalog();
        Settings settings = Settings.connectorDefaults().allowingLoss();
        EventWriter writer = Dialects.named(dialect, settings).writer(catalog);
        Map<String, String> truth = new HashMap<>();
        List<Message> capture = new ArrayList<>();
        for (String table : List.of("customers", "orders")) {
            truth.put(table, String.join("\n", Recording.lines(recording.file("truth/" + table + ".jsonl"))));
            for (Event event : recording.events(Form.WITH_SCHEMA, catalog)) {
                if (event instanceof ChangeRecord
                        && Replicas.tableOf(event).name().equals(table)) {
                    writer.write(event)
                            .messages()
                            .forEach(message -> capture.add(message.withTopic(
                                    "shop." + (name.startsWith("postgres") ? "public." : "shop.") + table)));
                }
            }
        }
        Function<List<Message>, Report> judge =
                messages -> StreamCheck.judge(messages, dialect, catalog, settings, ExpectedRows.of(truth));
        assertThat(failures(judge.apply(capture))).isEmpty();
        assertThat(failures(judge.apply(
                        Stream.concat(capture.stream(), capture.stream()).toList())))
                .isEmpty();
        assertThat(broken(judge.apply(capture.subList(0, capture.size() - 2)))).contains("STREAM-13");
    }

    @ParameterizedTest
    @EnumSource(Scenario.class)
    void aScenariosCatalogIsThatOfItsSql(Scenario scenario, @TempDir Path folder) throws IOException {
        for (Database database : List.of(Database.POSTGRESQL, Database.MYSQL)) {
            List<Path> scripts = new ArrayList<>();
            for (Map.Entry<String, String> file : scenario.files(database).entrySet()) {
                if (file.getKey().endsWith(".sql")) {
                    scripts.add(Files.writeString(folder.resolve(file.getKey()), file.getValue()));
                }
            }
            assertThat(scenario.catalog(database))
                    .isEqualTo(Sources.read(scripts, database).require(table -> true));
        }
    }
}
