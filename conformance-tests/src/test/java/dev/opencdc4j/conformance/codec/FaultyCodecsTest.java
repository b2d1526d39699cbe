package dev.opencdc4j.conformance.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.Verdict;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.PrettyJson;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.value.Bits;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The kit is only as good as the faults that it finds. Each codec here is ours with one fault put in. */
class FaultyCodecsTest {
    private static final Cases CASES = Cases.load();

    /** Rules that none of the faults touches: a fault must not be blamed on them. */
    private static final List<String> INNOCENT = List.of("DBZ-7", "OCDC-9");

    static Stream<Arguments> faults() {
        return Stream.of(
                fault("rounds a long", "MODEL-1", reading(Long.class, value -> (long) (double) value)),
                fault("narrows a double", "MODEL-2", reading(Double.class, value -> (double) value.floatValue())),
                fault("drops the sign of zero", "MODEL-2", reading(Double.class, value -> value + 0.0)),
                fault("trims text", "MODEL-3", reading(String.class, String::strip)),
                fault(
                        "takes empty text for NULL",
                        "MODEL-5",
                        reading(String.class, text -> text.isEmpty() ? null : text)),
                fault(
                        "drops an array's NULLs",
                        "MODEL-6",
                        reading(
                                List.class,
                                list -> ((List<?>) list)
                                        .stream().filter(Objects::nonNull).toList())),
                fault(
                        "takes a decimal through a double",
                        "DBZ-10",
                        reading(
                                BigDecimal.class,
                                value -> BigDecimal.valueOf(value.doubleValue())
                                        .setScale(value.scale(), RoundingMode.HALF_UP))),
                fault("drops a decimal's scale", "DBZ-10", reading(BigDecimal.class, BigDecimal::stripTrailingZeros)),
                fault(
                        "cuts microseconds",
                        "DBZ-11",
                        reading(LocalDateTime.class, time -> time.withNano(time.getNano() / 1_000_000 * 1_000_000))),
                fault("shifts a zone", "DBZ-12", reading(Instant.class, time -> time.plusSeconds(3600))),
                fault(
                        "reverses bits",
                        "DBZ-13",
                        reading(
                                Bits.class,
                                bits -> new Bits(new StringBuilder(bits.digits())
                                        .reverse()
                                        .toString()))),
                fault(
                        "gives NULL for unavailable",
                        "DBZ-15",
                        new Faulty().onCells(cell -> cell == ColumnState.UNAVAILABLE ? null : cell),
                        "DBZ-7"),
                fault("wraps BIGINT UNSIGNED", "DBZ-18", reading(BigInteger.class, BigInteger::longValue)),
                fault(
                        "drops a delete",
                        "DBZ-1",
                        new Faulty().onEvents(events -> events.filter(event -> !is(event, Operation.DELETE)))),
                fault(
                        "drops a truncate",
                        "DBZ-5",
                        new Faulty().onEvents(events -> events.filter(event -> !(event instanceof Truncate)))),
                fault(
                        "swaps the images",
                        "DBZ-2",
                        changing(change ->
                                is(change, Operation.UPDATE) && change.payload().before() != null
                                        ? with(
                                                change,
                                                change.key(),
                                                Change.of(
                                                        change.payload().after(),
                                                        change.payload().before()))
                                        : change)),
                fault("loses the key", "DBZ-3", changing(change -> with(change, null, change.payload()))),
                fault(
                        "deletes again at a tombstone",
                        "DBZ-4",
                        new Faulty()
                                .onEvents(events -> events.map(event ->
                                        event instanceof Tombstone last && last.namesRow() ? last.toDelete() : event))),
                fault("applies mutations backwards", "MAPR-1", changing(FaultyCodecsTest::backwards)),
                fault(
                        "accepts trailing garbage",
                        "MODEL-7",
                        new Faulty().onInput(text -> text.replaceFirst("} x$", "}"))),
                fault(
                        "takes an unknown operation for an update",
                        "OCDC-1",
                        new Faulty().onInput(text -> text.replace("upsert", "update"))),
                fault("pads base64 itself", "OCDC-2", new Faulty().onInput(text -> text.replace("\"YQ\"", "\"YQ==\""))),
                fault(
                        "writes a long as a double",
                        "MODEL-1",
                        new Faulty().onOutput(text -> text.replace("9007199254740993", "9.007199254740992E15"))),
                fault(
                        "writes milliseconds for microseconds",
                        "DBZ-11",
                        new Faulty().onOutput(text -> text.replace("1709212455123456", "1709212455123"))),
                fault(
                        "writes a decimal as a number unasked",
                        "DBZ-10",
                        new Faulty().onOutput(text -> text.replace("\"AeI6\"", "1234.50"))),
                fault(
                        "writes without Conduit's escapes",
                        "OCDC-6",
                        new Faulty().onOutput(text -> text.replace("\\u003c", "<"))),
                fault("drops what it cannot write", "MODEL-8", new ReferenceCodec() {
                    @Override
                    public List<Message> write(Setup setup, List<Event> events) {
                        return super.write(
                                new Setup(
                                        setup.dialect(),
                                        setup.settings().allowingLoss(),
                                        setup.tables(),
                                        setup.schemas()),
                                events);
                    }
                }),
                fault("validates without the table", "MODEL-9", new ReferenceCodec() {
                    @Override
                    public List<Complaint> validate(Setup setup, List<Message> messages) {
                        return super.validate(
                                new Setup(setup.dialect(), setup.settings(), Catalog.empty(), setup.schemas()),
                                messages);
                    }
                }));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("faults")
    void failsOnTheRuleThatItBreaks(String fault, String rule, Codec codec, List<String> innocent) {
        Report report = CodecKit.run(
                        CASES.only(Stream.concat(Stream.of(rule), innocent.stream())
                                .toList()),
                        codec)
                .demanding(Level.EXTENSION);

        assertThat(report.conforms()).isFalse();
        assertThat(report.results(Standing.FAILED))
                .extracting(result -> result.rule().id())
                .containsOnly(rule);
        assertThat(report.results(Standing.FAILED)).extracting(Result::verdict).contains(Verdict.FAIL);
    }

    @Test
    void aWriterIsJudgedByMeaningAndNotByLayout() {
        Codec spacious = new Faulty().onOutput(text -> PrettyJson.of(Json.DEFAULT.parse(text)));
        Report report =
                CodecKit.run(CASES.only(List.of("opencdc/*:write", "debezium/*/postgres-shop/*:write")), spacious);

        assertThat(report.conforms()).isTrue();
        assertThat(report.results(Standing.ADVISORY))
                .extracting(result -> result.rule().id())
                .containsOnly("OCDC-6");
    }

    private static Arguments fault(String name, String rule, Codec codec, String... innocent) {
        return Arguments.of(name, rule, codec, innocent.length == 0 ? INNOCENT : List.of(innocent));
    }

    private static <T> Codec reading(Class<T> type, Function<T, Object> fault) {
        return new Faulty().onCells(cell -> type.isInstance(cell) ? fault.apply(type.cast(cell)) : cell);
    }

    private static Faulty changing(UnaryOperator<ChangeRecord> fault) {
        return new Faulty().onChanges(fault);
    }

    private static boolean is(Event event, Operation operation) {
        return event instanceof ChangeRecord change && change.operation() == operation;
    }

    private static ChangeRecord with(ChangeRecord change, Data key, Change payload) {
        return new ChangeRecord(change.position(), change.operation(), change.metadata(), key, payload);
    }

    private static ChangeRecord backwards(ChangeRecord change) {
        if (change.payload().patch() == null) {
            return change;
        }
        List<Patch.Step> steps = new ArrayList<>(change.payload().patch().steps());
        Collections.reverse(steps);
        return with(change, change.key(), Change.of(new Patch(steps)));
    }

    private static final class Faulty extends ReferenceCodec {
        private UnaryOperator<String> input = text -> text;
        private UnaryOperator<String> output = text -> text;
        private UnaryOperator<Stream<Event>> events = all -> all;

        Faulty onInput(UnaryOperator<String> fault) {
            input = fault;
            return this;
        }

        Faulty onOutput(UnaryOperator<String> fault) {
            output = fault;
            return this;
        }

        Faulty onEvents(UnaryOperator<Stream<Event>> fault) {
            events = fault;
            return this;
        }

        Faulty onChanges(UnaryOperator<ChangeRecord> fault) {
            return onEvents(
                    all -> all.map(event -> event instanceof ChangeRecord change ? fault.apply(change) : event));
        }

        Faulty onCells(UnaryOperator<Object> fault) {
            return onChanges(change -> {
                if (!(change.payload().after() instanceof StructuredData row)) {
                    return change;
                }
                Map<String, Object> cells = new LinkedHashMap<>();
                row.forEachCell((column, cell) -> cells.put(column, fault.apply(cell)));
                StructuredData.Builder after = StructuredData.builder();
                cells.forEach((column, cell) -> {
                    var unused = cell == ColumnState.UNAVAILABLE ? after.unavailable(column) : after.put(column, cell);
                });
                return with(change, change.key(), Change.of(change.payload().before(), after.build()));
            });
        }

        @Override
        public List<Event> read(Setup setup, List<Message> messages) throws IOException {
            return events.apply(super.read(setup, edited(messages, input)).stream())
                    .toList();
        }

        @Override
        public List<Message> write(Setup setup, List<Event> given) {
            return edited(super.write(setup, given), output);
        }

        /** Avro's bytes are not text, and stay as they are. */
        private static List<Message> edited(List<Message> messages, UnaryOperator<String> edit) {
            return messages.stream()
                    .map(message -> {
                        String text = message.value() == null ? "" : new String(message.value(), UTF_8);
                        return !text.startsWith("{") || edit.apply(text).equals(text)
                                ? message
                                : Message.of(message.key(), edit.apply(text).getBytes(UTF_8));
                    })
                    .toList();
        }
    }
}
