package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.TombstoneFilter;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.typed.Replica;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories go through two dialects in turn: rows, keys and operations survive, or a loss is refused. */
class EveryPairOfDialectsTest {
    private static final int HISTORIES = Integer.getInteger("histories", 60);

    static Stream<Arguments> pairs() {
        return Dialects.names().stream()
                .flatMap(first -> Dialects.names().stream().map(second -> Arguments.of(first, second)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void rowsKeysAndOperationsSurviveOrTheLossIsNamed(String first, String second) {
        int survived = 0;
        for (int seed = 0; seed < HISTORIES; seed++) {
            RandomChanges history = new RandomChanges(seed);
            try {
                List<Event> events = trip(trip(history.events, first, Map.of(), history), second, Map.of(), history);
                assertRows(events, history, seed);
                survived++;
            } catch (OpenCdcException e) {
                assertNamedLoss(e, seed);
            }
        }
        assertThat(survived).as("histories that were not refused").isGreaterThan(HISTORIES / 4);
    }

    static Stream<Map<String, String>> modes() {
        return Stream.of(
                        Map.<String, String>of(),
                        Map.of(
                                "decimal.handling.mode",
                                "string",
                                "time.precision.mode",
                                "isostring",
                                "binary.handling.mode",
                                "hex",
                                "interval.handling.mode",
                                "string"),
                        Map.of(
                                "decimal.handling.mode",
                                "double",
                                "time.precision.mode",
                                "connect",
                                "hstore.handling.mode",
                                "map"),
                        Map.of(
                                "value.converter.decimal.format",
                                "NUMERIC",
                                "bigint.unsigned.handling.mode",
                                "precise",
                                "time.precision.mode",
                                "nanoseconds"),
                        Map.of(
                                "time.precision.mode",
                                "structured",
                                "binary.handling.mode",
                                "base64-url-safe",
                                "field.name.adjustment.mode",
                                "avro_unicode"),
                        Map.of(
                                "time.precision.mode",
                                "microseconds",
                                "binary.handling.mode",
                                "base64",
                                "unavailable.value.placeholder",
                                "hex:c0ffee"))
                .flatMap(mode -> Stream.of("true", "false")
                        .map(schemas -> Settings.of(mode)
                                .with("value.converter.schemas.enable", schemas)
                                .asMap()));
    }

    @ParameterizedTest
    @MethodSource("modes")
    void debeziumGivesEqualEventsInEveryMode(Map<String, String> mode) {
        int survived = 0;
        for (int seed = 0; seed < 2 * HISTORIES; seed++) {
            RandomChanges history = new RandomChanges(seed);
            try {
                assertRows(trip(history.events, "debezium", mode, history), history, seed);
                survived++;
            } catch (OpenCdcException e) {
                assertNamedLoss(e, seed);
            }
        }
        assertThat(survived).isGreaterThan(HISTORIES / 2);
    }

    private static void assertNamedLoss(OpenCdcException e, int seed) {
        if (e.kind() != OpenCdcException.Kind.LOSS) {
            throw new AssertionError("seed " + seed, e);
        }
        assertThat(e).hasMessageContaining("cannot carry").hasMessageContaining("things");
    }

    private static void assertRows(List<Event> events, RandomChanges history, int seed) {
        Replica<StructuredData> replica = Replica.of(history.table);
        events.forEach(replica::apply);
        assertThat(replica.rows())
                .as("seed %s, %s", seed, history.table.columns())
                .containsExactlyInAnyOrderElementsOf(history.rows);
    }

    private static List<Event> trip(List<Event> events, String name, Map<String, String> mode, RandomChanges history) {
        Catalog catalog = Catalog.of(history.table);
        Dialect dialect = Dialects.named(
                name,
                Settings.connectorDefaults()
                        .withTable(history.table.name().qualified())
                        .with(mode));
        EventWriter writer = dialect.writer(catalog);
        EventReader reader = dialect.reader(catalog);
        TombstoneFilter tombstones = new TombstoneFilter();
        List<Event> arrived = new ArrayList<>();
        for (Event event : events) {
            Written written = writer.write(event);
            int first = arrived.size();
            for (Message message : written.messages()) {
                reader.read(message).stream()
                        .filter(read -> tombstones.keeps(message, read))
                        .forEach(arrived::add);
            }
            if (event instanceof ChangeRecord change) {
                assertSameChange(change, arrived.subList(first, arrived.size()), written, name);
            }
        }
        return arrived;
    }

    /** An operation may become another only where the writer says so: a snapshot a create, a key change two events. */
    private static void assertSameChange(ChangeRecord sent, List<Event> arrived, Written written, String dialect) {
        List<ChangeRecord> changes = arrived.stream()
                .filter(ChangeRecord.class::isInstance)
                .map(ChangeRecord.class::cast)
                .toList();
        ChangeRecord last = changes.get(changes.size() - 1);
        assertThat(last.key()).as("key of %s in %s", sent, dialect).isEqualTo(sent.key());
        if (written.losses().isEmpty()) {
            assertThat(changes)
                    .as("%s in %s", sent, dialect)
                    .extracting(ChangeRecord::operation)
                    .containsExactly(sent.operation());
        } else {
            assertThat(last.operation())
                    .isIn(sent.operation(), sent.operation() == Operation.DELETE ? Operation.DELETE : Operation.CREATE);
        }
        if (written.losses().isEmpty() && (dialect.equals("debezium") || dialect.equals("opencdc"))) {
            assertThat(last.payload()).as(dialect).isEqualTo(sent.payload());
            assertThat(last.metadata()).as(dialect).isEqualTo(sent.metadata());
        }
    }
}
