package dev.opencdc4j.conformance.connector;

import static dev.opencdc4j.conformance.connector.Scenario.KEYLESS;
import static dev.opencdc4j.conformance.connector.Scenario.OPERATIONS;
import static dev.opencdc4j.conformance.connector.Scenario.RESUME_IN_SNAPSHOT;
import static dev.opencdc4j.conformance.connector.Scenario.RESUME_IN_STREAM;
import static dev.opencdc4j.model.Operation.CREATE;
import static dev.opencdc4j.model.Operation.DELETE;
import static dev.opencdc4j.model.Operation.SNAPSHOT;
import static dev.opencdc4j.model.Operation.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.report.ReportFormat;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.typed.Replicas;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault breaks its own rule, and besides that only those that follow from it. */
class FaultyConnectorsTest {
    static Stream<Arguments> faults() {
        return Stream.of(
                fault(
                        "drops deletes",
                        OPERATIONS,
                        "STREAM-8 STREAM-13",
                        batches(batch -> batch.stream()
                                .filter(record -> record.operation() != DELETE)
                                .toList())),
                fault(
                        "drops a snapshot row",
                        Scenario.SNAPSHOT,
                        "STREAM-13",
                        batches(batch -> batch.stream().skip(1).toList())),
                fault("merges equal rows", KEYLESS, "STREAM-8 STREAM-13", batches(batch -> {
                    Set<Object> seen = new HashSet<>();
                    return batch.stream()
                            .filter(record -> record.operation() != SNAPSHOT || seen.add(record.payload()))
                            .toList();
                })),
                fault(
                        "swaps two updates",
                        OPERATIONS,
                        "STREAM-7 STREAM-9",
                        ofPen(updates -> Collections.swap(updates, 1, 2))),
                fault("drops an update", OPERATIONS, "STREAM-9", ofPen(updates -> updates.remove(1))),
                fault("repeats an old update", OPERATIONS, "STREAM-6", ofPen(updates -> updates.add(updates.get(0)))),
                fault("repeats an update with other values", OPERATIONS, "STREAM-5", ofPen(updates -> {
                    ChangeRecord first = updates.get(0);
                    updates.addAll(
                            1,
                            List.of(
                                    updates.get(1),
                                    images(
                                            first,
                                            first.payload().before(),
                                            first.payload().before())));
                })),
                fault(
                        "sends a stale old row",
                        OPERATIONS,
                        "STREAM-9",
                        ofPen(updates -> updates.replaceAll(update -> images(
                                update,
                                updates.get(0).payload().before(),
                                update.payload().after())))),
                fault(
                        "sends the new row as the old one",
                        OPERATIONS,
                        "STREAM-9",
                        each(
                                UPDATE,
                                record -> images(
                                        record,
                                        record.payload().after(),
                                        record.payload().after()))),
                fault(
                        "changes the key of updates",
                        OPERATIONS,
                        "STREAM-3",
                        each(
                                UPDATE,
                                record -> isOf("accounts", record)
                                        ? keyed(record, StructuredData.of(Map.of("id", 77)))
                                        : record)),
                fault(
                        "spells the key of updates otherwise",
                        OPERATIONS,
                        "STREAM-3",
                        each(
                                UPDATE,
                                record -> keyed(record, new RawData(record.key().bytes())))),
                fault(
                        "puts the position in a raw key",
                        OPERATIONS,
                        "STREAM-3",
                        batches(batch -> batch.stream()
                                .map(record -> isOf("stock", record)
                                        ? keyed(
                                                record,
                                                new RawData(record.position().bytes()))
                                        : record)
                                .toList())),
                fault(
                        "leaves a row after a delete",
                        OPERATIONS,
                        "STREAM-2",
                        each(
                                DELETE,
                                record -> images(
                                        record,
                                        record.payload().before(),
                                        record.payload().before()))),
                fault(
                        "calls updates creates",
                        OPERATIONS,
                        "STREAM-8",
                        each(
                                UPDATE,
                                record -> as(
                                        CREATE,
                                        images(record, null, record.payload().after())))),
                fault(
                        "has one position for all updates",
                        OPERATIONS,
                        "STREAM-4",
                        each(
                                UPDATE,
                                record -> new ChangeRecord(
                                        Position.of("same"),
                                        UPDATE,
                                        record.metadata(),
                                        record.key(),
                                        record.payload()))),
                fault(
                        "has no positions",
                        Scenario.SNAPSHOT,
                        "STREAM-4",
                        each(
                                SNAPSHOT,
                                record -> new ChangeRecord(
                                        Position.NONE, SNAPSHOT, record.metadata(), record.key(), record.payload()))),
                fault(
                        "rounds decimals",
                        Scenario.SNAPSHOT,
                        "STREAM-13",
                        cells((column, cell) ->
                                cell instanceof BigDecimal decimal ? (Object) decimal.longValue() : cell)),
                fault(
                        "sends NULL as empty text",
                        Scenario.SNAPSHOT,
                        "STREAM-13",
                        cells((column, cell) -> cell == null ? "" : cell)),
                fault(
                        "sends NULL in a NOT NULL column",
                        Scenario.SNAPSHOT,
                        "STREAM-1 STREAM-13",
                        cells((column, cell) -> column.equals("owner") ? null : cell)),
                fault(
                        "sends a snapshot row last",
                        OPERATIONS,
                        "STREAM-10 STREAM-13 STREAM-15 CONNECTOR-3",
                        new TableDiffer() {
                            private ChangeRecord held;

                            @Override
                            List<ChangeRecord> spoil(List<ChangeRecord> batch) {
                                if (held == null) {
                                    held = batch.remove(0);
                                } else if (!batch.isEmpty()) {
                                    batch.add(held);
                                }
                                return batch;
                            }
                        }),
                fault(
                        "calls snapshot rows creates",
                        OPERATIONS,
                        "CONNECTOR-3",
                        each(SNAPSHOT, record -> as(CREATE, record))),
                fault("skips a change after a restart", RESUME_IN_STREAM, "CONNECTOR-2 STREAM-13", resuming(1)),
                fault("skips a snapshot row after a restart", RESUME_IN_SNAPSHOT, "CONNECTOR-2 STREAM-13", resuming(1)),
                fault("repeats a change after a restart", RESUME_IN_STREAM, "CONNECTOR-4", resuming(-1)),
                fault("cuts its messages short", Scenario.SNAPSHOT, "STREAM-1 STREAM-13", new TableDiffer() {
                    @Override
                    byte[] encode(ChangeRecord record) {
                        return isOf("stock", record) ? Arrays.copyOf(record.toJson(), 30) : record.toJson();
                    }
                }),
                fault("crashes", OPERATIONS, "CONNECTOR-1", batches(batch -> {
                    throw new IllegalStateException("lost its connection");
                })),
                fault("delivers nothing", OPERATIONS, "CONNECTOR-1", new Impatient(List::of)),
                fault("hangs", OPERATIONS, "CONNECTOR-1", new Impatient(() -> {
                    new CountDownLatch(1).await();
                    return List.of();
                })));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void failsOnItsRule(String name, Scenario scenario, String rules, ConnectorUnderTest<?> connector) {
        Report report = scenario.run(connector).demanding(Level.SHOULD);
        assertThat(report.conforms()).isFalse();
        assertThat(report.results(Standing.FAILED).stream()
                        .map(result -> result.rule().id())
                        .distinct())
                .as(name + "\n" + ReportFormat.TEXT.render(report))
                .containsExactlyInAnyOrder(rules.split(" ", -1));
    }

    @Test
    void aDatabaseThatRefusesTheSqlIsNoVerdict() {
        assertThatThrownBy(() -> Scenario.VALUES.run(new TableDiffer()))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageStartingWith("the scenario cannot run: execute(");
    }

    /** Its patience is short only once it polls, so that a slow machine changes no verdict. */
    private static final class Impatient extends TableDiffer {
        private final Callable<List<Delivery<Integer>>> polling;
        private volatile boolean marked;
        private volatile boolean started;

        Impatient(Callable<List<Delivery<Integer>>> polling) {
            this.polling = polling;
        }

        @Override
        public void start(Integer position) {
            started = true;
        }

        @Override
        public void execute(String sql) {
            marked = started;
        }

        @Override
        public List<Delivery<Integer>> poll() {
            try {
                return polling.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public Duration patience() {
            return marked ? Duration.ofMillis(500) : super.patience();
        }
    }

    private static Arguments fault(String name, Scenario scenario, String rules, TableDiffer connector) {
        return Arguments.of(name, scenario, rules, connector);
    }

    private static TableDiffer batches(UnaryOperator<List<ChangeRecord>> fault) {
        return new TableDiffer() {
            @Override
            List<ChangeRecord> spoil(List<ChangeRecord> batch) {
                return fault.apply(batch);
            }
        };
    }

    private static TableDiffer each(Operation operation, UnaryOperator<ChangeRecord> fault) {
        return batches(batch -> batch.stream()
                .map(record -> record.operation() == operation ? fault.apply(record) : record)
                .toList());
    }

    private static TableDiffer cells(BiFunction<String, Object, Object> fault) {
        return each(SNAPSHOT, record -> {
            StructuredData.Builder row = StructuredData.builder();
            ((StructuredData) record.payload().after())
                    .forEachCell((column, cell) -> row.put(column, fault.apply(column, cell)));
            return images(record, null, row.build());
        });
    }

    /** Spoils the five updates of one row. */
    private static TableDiffer ofPen(Consumer<List<ChangeRecord>> fault) {
        return batches(batch -> {
            List<ChangeRecord> updates = batch.stream()
                    .filter(record -> record.operation() == UPDATE
                            && record.key().equals(StructuredData.of(Map.of("sku", "PEN"))))
                    .toList();
            if (!updates.isEmpty()) {
                int first = batch.indexOf(updates.get(0));
                fault.accept(batch.subList(first, first + updates.size()));
            }
            return batch;
        });
    }

    private static TableDiffer resuming(int shift) {
        return new TableDiffer() {
            @Override
            public void start(Integer position) {
                super.start(position == null ? null : Integer.valueOf(position + shift));
            }
        };
    }

    private static boolean isOf(String table, ChangeRecord record) {
        return Replicas.tableOf(record).name().equals(table);
    }

    private static ChangeRecord images(ChangeRecord record, Data before, Data after) {
        return new ChangeRecord(
                record.position(), record.operation(), record.metadata(), record.key(), Change.of(before, after));
    }

    private static ChangeRecord keyed(ChangeRecord record, Data key) {
        return new ChangeRecord(record.position(), record.operation(), record.metadata(), key, record.payload());
    }

    private static ChangeRecord as(Operation operation, ChangeRecord record) {
        return new ChangeRecord(record.position(), operation, record.metadata(), record.key(), record.payload());
    }
}
