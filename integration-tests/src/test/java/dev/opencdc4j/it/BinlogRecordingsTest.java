package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.it.mariadb.TInteger;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.Replica;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real streams of Maxwell and Canal add up to the rows that were selected from their database. */
class BinlogRecordingsTest {
    /** What the connector lost or altered, as {@code dialect table.column id}; their pages in docs/ list the same. */
    private static final List<String> LOST_UPSTREAM = List.of(
            // A bootstrap's FLOAT of six digits, its BIT with the bytes reversed, and its DATETIME moved to the JVM's
            // zone.
            "maxwell (t_decimal.c_float [23]|t_binary.c_bit(12|64) [13]|labels.bits 1|moments.wall 1)",
            // The days that the calendar skipped, and a date that is zero in part.
            "maxwell t_date.(c_dt[345] 104|c_d\\w+ 106)",
            // A TIME outside a day, and any TIME if the JVM is not in UTC.
            "maxwell (t_time.\\w+ 10[2-5]|spans.\\w+ \\d)",
            // The empty value of an ENUM as NULL.
            "maxwell labels.size 4",
            // Text in another character set than Canal's own.
            "canal (t_text.c_latin1 (10)?[13]|tokens.(owner|story) /wAAAA==)",
            "canal t_uuid.c_uuid (10)?[12]",
            // The later of two moments that Berlin's clocks showed alike; the settings ask for the earlier.
            "canal moments.at 5");

    /** Rows whose removal has no event: Maxwell drops truncates, and MariaDB logs no cascade. */
    private static final Map<String, Integer> ROWS_LEFT_OVER =
            Map.of("maxwell shop order_lines", 2, "maxwell types t_child", 1, "canal types t_child", 1);

    /** Rows that were not sent: this Maxwell knows no UUID, and stops at some values in a bootstrap. */
    private static final String NOT_SENT =
            "maxwell (t_uuid|t_late|t_date [456]|t_time [2-5]|(t_zero|t_spatial|Odd Names) \\d)( .*)?";

    static Stream<BinlogRecording> recordings() {
        return BinlogRecording.all().stream().filter(each -> !each.toString().equals("canal minimal"));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void onlyWhatTheConnectorLostIsDifferent(BinlogRecording recording) {
        assertThat(misses(recording, recording.events(recording.catalog())))
                .filteredOn(miss -> LOST_UPSTREAM.stream().noneMatch(lost -> miss.matches("(?s)" + lost + ": .*")))
                .isEmpty();
    }

    @Test
    void everyKindOfLossOccurs() {
        List<String> misses = recordings()
                .flatMap(each -> misses(each, each.events(each.catalog())).stream())
                .toList();
        assertThat(LOST_UPSTREAM)
                .allSatisfy(lost -> assertThat(misses).anyMatch(miss -> miss.matches("(?s)" + lost + ": .*")));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void theRowsAreTheSameAfterATripThroughEitherDialect(BinlogRecording recording) {
        Catalog catalog = recording.catalog();
        List<Event> events = recording.events(catalog).stream()
                .filter(event -> !(event instanceof ChangeRecord change)
                        || !change.metadata().table().orElseThrow().name().equals("t_uuid"))
                .toList();
        for (String name : List.of("canal", recording.dialect())) {
            Dialect dialect = Dialects.named(name, Settings.none());
            EventWriter writer = dialect.writer(catalog);
            EventReader reader = dialect.reader(catalog);
            for (Event event : events) {
                if (event instanceof ChangeRecord change) {
                    ChangeRecord read = (ChangeRecord)
                            reader.read(writer.write(change).messages().get(0)).get(0);
                    assertThat(read.payload()).as(name).isEqualTo(change.payload());
                    assertThat(read.key()).isEqualTo(change.key());
                    assertThat(read.operation()).isEqualTo(change.operation());
                }
            }
        }
    }

    /** The connector's own text is the expected one, but for the spelling of numbers. */
    @ParameterizedTest
    @ValueSource(strings = {"maxwell", "canal"})
    void theShopIsWrittenBackAsItCame(String name) {
        BinlogRecording recording = new BinlogRecording(name, "shop");
        Dialect dialect = Dialects.named(name, recording.settings());
        for (Catalog catalog : List.of(recording.catalog(), Catalog.empty())) {
            for (Message message : recording.messages()) {
                List<Event> events = dialect.reader(catalog).read(message);
                if (events.size() == 1) {
                    Written written = dialect.writer(catalog).write(events.get(0));
                    assertThat(written.losses()).isEmpty();
                    assertThat(comparable(written.messages().get(0))).isEqualTo(comparable(message));
                    assertThat(dialect.reader(catalog).read(written.messages().get(0)))
                            .isEqualTo(events);
                }
            }
        }
    }

    private static Map<String, @Nullable Object> comparable(Message message) {
        String text = new String(message.value(), UTF_8).replaceAll("(\\d\\.\\d)0\"", "$1\"");
        Map<String, @Nullable Object> members = new TreeMap<>(Plain.object(Json.DEFAULT.parse(text)));
        members.remove("primary_key_columns");
        return members;
    }

    @Test
    void canalsOwnTypesGiveTheValuesThatTheCatalogGives() {
        for (String name : List.of("types", "corners")) {
            BinlogRecording recording = new BinlogRecording("canal", name);
            assertThat(payloads(recording.events(Catalog.empty())))
                    .isNotEmpty()
                    .isEqualTo(payloads(recording.events(recording.catalog())));
        }
    }

    private static List<Change> payloads(List<Event> events) {
        return changes(events).map(ChangeRecord::payload).toList();
    }

    private static Stream<ChangeRecord> changes(List<Event> events) {
        return events.stream().filter(ChangeRecord.class::isInstance).map(ChangeRecord.class::cast);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maxwell", "canal"})
    void theRecordsGeneratedForDebeziumReadThem(String dialect) {
        Replica<TInteger> replica = Replica.of(TInteger.TABLE);
        new BinlogRecording(dialect, "types")
                .events(Catalog.of(TInteger.TABLE.table()))
                .forEach(replica::apply);
        assertThat(replica.get(new TInteger.Key(101)).orElseThrow())
                .isEqualTo(new TInteger(
                        101,
                        (byte) 11,
                        (short) 2,
                        (short) 3,
                        4,
                        5,
                        6,
                        7,
                        8L,
                        9L,
                        BigInteger.TEN,
                        42L,
                        true,
                        BigInteger.ONE));
    }

    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.BinlogRecording#all")
    void everyChangeHasAPositionOfItsOwn(BinlogRecording recording) {
        assertThat(changes(recording.events(recording.catalog()))
                        .filter(change -> change.operation() != Operation.SNAPSHOT)
                        .map(ChangeRecord::position))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.BinlogRecording#all")
    void theSchemasAcceptEveryMessage(BinlogRecording recording) {
        Schemas schemas = Schemas.of(recording.dialect());
        Engines published = new Engines(schemas.value());
        Catalog catalog = recording.catalog();
        Map<Table, Engines> ofTables = new HashMap<>();
        Validator validator = Validator.of(recording.dialect(), catalog, recording.settings());
        EventReader reader =
                Dialects.named(recording.dialect(), recording.settings()).reader(catalog);
        for (Message message : recording.messages()) {
            assertThat(published.objections(message.value())).isEmpty();
            reader.read(message)
                    .get(0)
                    .metadata()
                    .table()
                    .flatMap(catalog::find)
                    .ifPresent(table -> assertThat(ofTables.computeIfAbsent(
                                            table, same -> new Engines(schemas.value(table, recording.settings())))
                                    .objections(message.value()))
                            .isEmpty());
            // One row holds the empty value of a label that its ENUM does not have.
            assertThat(validator.validate(message))
                    .allMatch(violation -> violation.pointer().equals("/data/2/size"));
        }
    }

    @Test
    void aMinimalUpdateOfCanalsDoesNotSayItsRow() {
        BinlogRecording recording = new BinlogRecording("canal", "minimal");
        for (Catalog catalog : List.of(recording.catalog(), Catalog.empty())) {
            Replica<StructuredData> replica = catalog.tables().isEmpty()
                    ? Replica.of(TableName.of("notes"))
                    : Replica.of(catalog.tables().get(0));
            assertThatThrownBy(() -> recording.events(catalog).forEach(replica::apply))
                    .hasMessageContaining("does not say which row");
        }
    }

    @Test
    void maxwellsMinimalImagesAddUpWithoutTheCatalogToo() {
        BinlogRecording recording = new BinlogRecording("maxwell", "minimal");
        Replica<StructuredData> replica = Replica.of(TableName.of("notes"));
        EventReader reader = Dialects.named("maxwell", Settings.none().with("binlog_row_image", "NOBLOB"))
                .reader();
        recording.messages().forEach(message -> reader.read(message).forEach(replica::apply));
        assertThat(replica.rows().stream()
                        .map(row -> Plain.mapValues(row.asMap(), (name, value) -> (Object) value.toString())))
                .containsExactlyInAnyOrderElementsOf(
                        recording.truth(recording.catalog().tables().get(0)));
    }

    private static List<String> misses(BinlogRecording recording, List<Event> events) {
        List<String> misses = new ArrayList<>();
        for (Table table : recording.catalog().tables()) {
            String name = table.name().name();
            Replica<StructuredData> replica = Replica.of(table);
            events.forEach(replica::apply);
            List<StructuredData> rows = new ArrayList<>(replica.rows());
            for (Map<String, @Nullable Object> truth : recording.truth(table)) {
                Object id = truth.values().iterator().next();
                List<Column> identity = table.columns().stream()
                        .filter(column -> table.key().isEmpty() || table.key().contains(column.name()))
                        .toList();
                StructuredData row = rows.stream()
                        .filter(each -> identity.stream().allMatch(column -> agrees(column, each, truth)))
                        .findFirst()
                        .orElse(null);
                if (row == null) {
                    assertThat(recording.dialect() + " " + name + " " + id).matches(NOT_SENT);
                    continue;
                }
                rows.remove(row);
                table.columns().stream()
                        .filter(column -> !agrees(column, row, truth))
                        .forEach(column -> misses.add(recording.dialect() + " " + name + "." + column.name() + " " + id
                                + ": read " + row.cell(column.name()) + ", truth " + truth.get(column.name())));
            }
            assertThat(rows)
                    .as("rows of " + name + " that the database does not have")
                    .hasSize(ROWS_LEFT_OVER.getOrDefault(recording + " " + name, 0));
        }
        return misses;
    }

    private static boolean agrees(Column column, StructuredData row, Map<String, @Nullable Object> truth) {
        Object cell = row.cell(column.name());
        Object text = column.type() == Simple.YEAR && "0000".equals(truth.get(column.name()))
                ? "0"
                : truth.get(column.name());
        return !(cell instanceof ColumnState) && Truth.agrees(column, cell, text);
    }
}
