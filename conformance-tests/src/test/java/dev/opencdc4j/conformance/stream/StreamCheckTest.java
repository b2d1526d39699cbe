package dev.opencdc4j.conformance.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.Rules;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What no recording shows, in a shorthand: {@code u 1 a>b @5 p1} updates row 1 from a to b, at 5 in partition 1. */
class StreamCheckTest {
    private static final Pattern CHANGE =
            Pattern.compile("([rcudi]) (\\d+) (\\w*)>(\\w*)(?: @(\\w+:)?(\\d+))?(?: p(\\d))?(?: #(\\w+))?(?: (tx))?");
    private static final Catalog CATALOG = Catalog.of(Table.named("t")
            .column(Column.of("id", ColumnType.INT32).notNull())
            .column(Column.of("v", ColumnType.TEXT))
            .key("id")
            .build());

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            transactions commit in another order than they write | r 1 >a @5, r 2 >a @5, u 1 a>b @9, u 2 a>b @7 |
            a transaction is older than the snapshot             | r 1 >a @5, u 1 a>b @3, u 1 b>c @6            |
            the snapshot holds changes that follow it            | r 1 >c @5, u 1 a>b @3, u 1 b>c @4, d 2 a> @4 |
            the same without log coordinates                     | r 1 >c #1, u 1 a>b #2, u 1 b>c #3, d 2 a> #4 |
            the same with a create                               | r 1 >b #1, c 1 >a #2, u 1 a>b #3             |
            the changes never reach that snapshot                | r 1 >z #1, u 1 a>b #2, u 1 b>c #3            | STREAM-9
            the log says that the snapshot is older              | r 1 >c @1, u 1 a>b @2, u 1 b>c @3            | STREAM-9
            an incremental snapshot                              | i 1 >a, u 2 a>b @7, i 2 >b, u 1 a>b @8       |
            a snapshot in chunks                                 | r 1 >a @1, u 2 a>b @2, r 2 >b @3             |
            a new snapshot after changes were missed             | r 1 >a @1, u 1 a>b @2, r 1 >z @9, d 1 z> @10 |
            a new snapshot that numbers its rows again           | r 1 >a #1, u 1 a>b #2, r 2 >z #1, r 1 >b #3  | STREAM-15
            no snapshot at all                                   | u 1 a>b @1, d 2 a> @2                        |
            an update of a deleted row                           | d 1 a> @1, u 1 a>b @2                        | STREAM-8
            an update of a row that the snapshot lacks           | r 1 >a @1, u 2 a>b @2                        | STREAM-8
            a restart goes back before the capture               | u 1 b>c @5, u 1 a>b @4, u 1 b>c @5           |
            and does not catch up                                | u 1 b>c @5, u 1 a>b @4                       | STREAM-7
            a change comes twice                                 | c 1 >a @1, u 1 a>b @2, u 1 a>b @2            |
            a redelivery skips to a new change                   | c 1 >a @1, u 1 a>b @2, c 1 >a @1, d 1 b> @3  | STREAM-6
            the log starts afresh on another server              | c 1 >a @z9:9, u 1 a>b @a1:1                  |
            one place in the log has several changes of a row    | c 1 >a @1, u 1 a>b @2, u 1 b>c @2            | STREAM-14
            there are no coordinates, and a redelivery           | c 1 >a, u 1 a>b, u 1 b>c, u 1 a>b, u 1 b>c   | STREAM-14
            there are none, and a row goes to and fro            | c 1 >a, u 1 a>b, u 1 b>a, u 1 a>b, d 1 a>    | STREAM-14 STREAM-9
            two rows share a deferrable key for a moment         | r 2 >b @1, c 2 >a @2 tx, d 2 b> @3 tx        |
            a row is in two partitions                           | c 1 >a @1 p0, u 1 b>c @3 p0, u 1 a>b @2 p1   | STREAM-16
            a row is out of order in its partition               | c 1 >a @1 p0, u 1 b>c @3 p0, u 1 a>b @2 p0   | STREAM-7 STREAM-9
            """)
    void judges(String name, String capture, String broken) {
        assertThat(judge(capture, null).demanding(Level.SHOULD).results(Standing.FAILED).stream()
                        .map(result -> result.rule().id())
                        .distinct())
                .containsExactlyInAnyOrder(broken == null ? new String[0] : broken.split(" ", -1));
    }

    @Test
    void theRulesOfTheFileAreThoseThatAreJudged() {
        assertThat(Arrays.stream(StreamRule.values()).map(StreamRule::rule))
                .containsExactlyElementsOf(Rules.load().all().stream()
                        .filter(rule -> rule.id().startsWith("STREAM-"))
                        .toList());
    }

    @Test
    void anEmptyCaptureDoesNotPassEvenWithEmptyTables() {
        Report report =
                StreamCheck.judge(List.of(), "opencdc", CATALOG, Settings.none(), ExpectedRows.of(Map.of("t", "")));
        assertThat(report.conforms()).isFalse();
        assertThat(report.problems()).containsExactly("the capture has no change to judge");
    }

    @Test
    void aDroppedPartitionIsNotTheConnectorsFault() {
        String insert = """
                {"database":"d","table":"t","type":"insert","ts":%d,"data":{"id":1,"v":"%s"}}""";
        String drop = """
                {"database":"d","table":"t","type":"table-alter","sql":"ALTER TABLE t DROP PARTITION p0"}""";
        List<Message> capture = Stream.of(insert.formatted(1, "a"), drop, insert.formatted(2, "b"))
                .map(json -> Message.of(json.getBytes(StandardCharsets.UTF_8)))
                .toList();

        assertThat(StreamCheck.judge(capture, "maxwell", CATALOG, Settings.none(), null)
                        .results(Standing.SKIPPED))
                .anyMatch(result -> result.message().contains("which rows went"));
    }

    @Test
    void findingsAreCappedAndCounted() {
        String capture = IntStream.range(1, 1001).mapToObj(i -> "c 1 >a @" + i).collect(Collectors.joining(", "));
        List<Result> failures = judge(capture, null).results(Standing.FAILED);
        assertThat(failures).hasSize(Findings.MOST_PER_RULE);
        assertThat(failures.get(0).message()).contains("one of 999 failures");
        assertThat(failures.get(0).path()).isEqualTo("message 2");
    }

    @Test
    void finalRowsAreMissingSurplusOrDifferent() {
        String rows = "{\"id\":\"1\",\"v\":\"a\"}\n{\"id\":2,\"v\":null}\n{\"id\":\"4\",\"v\":\"d\"}\n";
        assertThat(judge("c 1 >a @1, c 2 >null @2, c 3 >c @3", Map.of("t", rows, "u", "{\"id\":1}"))
                        .results(Standing.FAILED))
                .extracting(result -> result.message() + " [" + result.expected() + "] [" + result.actual() + "]")
                .containsExactly(
                        "in the end, t has another v in the row {\"id\":\"2\"} [v: null] [v: \"null\"]",
                        "in the end, t has a row that the database does not [] [{\"id\":\"3\",\"v\":\"c\"}]",
                        "in the end, t lacks a row [{\"id\":\"4\",\"v\":\"d\"}] []",
                        "the capture leaves no table for the rows of u.jsonl [] []");
    }

    @Test
    void aLongValueIsShownWhereItDiffers() {
        String same = "x".repeat(5000);
        Result failure = judge("c 1 >" + same + "b @1", Map.of("t", "{\"id\":1,\"v\":\"" + same + "a\"}"))
                .results(Standing.FAILED)
                .get(0);
        assertThat(failure.expected()).hasSizeLessThan(100).endsWith("xa\"");
        assertThat(failure.actual()).hasSizeLessThan(100).endsWith("xb\"");
    }

    @Test
    void textThatOnlyLooksEqualIsSaidToBeSo() {
        Difference difference = new Difference();
        difference.compare("name", "Zo\u00EB", "Zoe\u0308");
        assertThat(difference.addTo(new Finding(StreamRule.FINAL_ROWS, "", "")).actual())
                .endsWith("(in another Unicode normal form)");
    }

    @Test
    void jsonIsComparedByItsMeaning() {
        Function<String, Object> json = text -> Cells.comparable(ColumnType.Simple.JSON, text);
        assertThat(json.apply("{\"b\": [1.50, null], \"a\": 1}")).isEqualTo(json.apply("{\"a\":1,\"b\":[1.5,null]}"));
        assertThat(json.apply("{\"a\": 1}")).isNotEqualTo(json.apply("{\"a\": \"1\"}"));
        assertThat(json.apply("null")).isNotNull();
    }

    private static Report judge(String capture, Map<String, String> expected) {
        List<Message> messages =
                Stream.of(capture.split(", ", -1)).map(StreamCheckTest::message).toList();
        return StreamCheck.judge(
                messages, "opencdc", CATALOG, Settings.none(), expected == null ? null : ExpectedRows.of(expected));
    }

    private static Message message(String shorthand) {
        Matcher parts = CHANGE.matcher(shorthand);
        assertThat(parts.matches()).as(shorthand).isTrue();
        int id = Integer.parseInt(parts.group(2));
        Function<String, Data> row = value -> value.isEmpty() ? null : StructuredData.of(Map.of("id", id, "v", value));
        String file = Objects.requireNonNullElse(parts.group(5), "");
        Metadata metadata = Metadata.builder()
                .table(TableName.of("t"))
                .log(parts.group(6) == null ? null : new LogPosition(file, Long.parseLong(parts.group(6)), 0))
                .put(MetadataKey.CREATED_AT, Instant.ofEpochSecond(file.startsWith("a") ? 2 : 1))
                .put(MetadataKey.TRANSACTION, parts.group(9))
                .put("debezium.source.snapshot", parts.group(1).equals("i") ? "incremental" : null)
                .build();
        Operation operation = switch (parts.group(1)) {
            case "c" -> Operation.CREATE;
            case "u" -> Operation.UPDATE;
            case "d" -> Operation.DELETE;
            default -> Operation.SNAPSHOT;
        };
        Data key = StructuredData.of(Map.of("id", id));
        Change images = Change.of(row.apply(parts.group(3)), row.apply(parts.group(4)));
        ChangeRecord record = parts.group(8) == null
                ? ChangeRecord.of(operation, metadata, key, images)
                : new ChangeRecord(Position.of(parts.group(8)), operation, metadata, key, images);
        Message message = Message.of(record.toJson());
        return parts.group(7) == null ? message : message.at("t", Integer.parseInt(parts.group(7)), 0);
    }
}
