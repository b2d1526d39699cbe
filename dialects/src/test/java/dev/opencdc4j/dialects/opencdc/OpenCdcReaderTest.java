package dev.opencdc4j.dialects.opencdc;

import static dev.opencdc4j.dialects.opencdc.Records.after;
import static dev.opencdc4j.dialects.opencdc.Records.catalog;
import static dev.opencdc4j.dialects.opencdc.Records.change;
import static dev.opencdc4j.dialects.opencdc.Records.message;
import static dev.opencdc4j.dialects.opencdc.Records.opencdc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.ReplicaIdentity;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Interval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenCdcReaderTest {
    private static final ColumnType MONEY = new ColumnType.Decimal(12, 2);
    private static final ColumnType NUMERIC = new ColumnType.Decimal(null, null);
    private static final ColumnType TIMESTAMP = new Temporal(Temporal.Kind.TIMESTAMP, 6);
    private static final ColumnType INSTANT = new Temporal(Temporal.Kind.TIMESTAMP_TZ, 6);
    private static final ColumnType TIME = new Temporal(Temporal.Kind.TIME, 6);
    private static final ColumnType BITS = new ColumnType.BitString(10, false);
    private static final String IN_T = "'opencdc.collection':'t'";

    private static Message create(String metadata, String value) {
        return message("{'position':'cA==','operation':'create','metadata':{" + metadata
                + "},'key':null,'payload':{'before':null,'after':{'c':" + value + "}}}");
    }

    private static Object read(ColumnType type, Message message) {
        return after(change(opencdc(Settings.none()).reader(catalog(type)), message))
                .get("c");
    }

    static Stream<Arguments> spellings() {
        return Stream.of(
                arguments(MONEY, "'1999/100'", new BigDecimal("19.99")),
                arguments(MONEY, "'-1/2'", new BigDecimal("-0.50")),
                arguments(MONEY, "'20'", new BigDecimal("20.00")),
                arguments(MONEY, "19.9", new BigDecimal("19.90")),
                arguments(NUMERIC, "'1/1024'", new BigDecimal("0.0009765625")),
                arguments(NUMERIC, "'3/3125'", new BigDecimal("0.00096")),
                arguments(NUMERIC, "1e+21", new BigDecimal("1000000000000000000000")),
                arguments(NUMERIC, "'NaN'", Double.NaN),
                arguments(ColumnType.INT16, "7", (short) 7),
                arguments(ColumnType.INT16, "70000", 70_000L),
                arguments(Simple.FLOAT, "0.10000000149011612", 0.1f),
                arguments(Simple.BOOLEAN, "1", true),
                arguments(INSTANT, "'2024-02-29T19:15:07.5+05:30'", Instant.parse("2024-02-29T13:45:07.5Z")),
                arguments(TIMESTAMP, "'2024-02-29T13:45:07Z'", LocalDateTime.of(2024, 2, 29, 13, 45, 7)),
                arguments(TIMESTAMP, "'2024-02-29 13:45:07'", LocalDateTime.of(2024, 2, 29, 13, 45, 7)),
                arguments(TIMESTAMP, "'0000-00-00 00:00:00'", "0000-00-00 00:00:00"),
                arguments(Simple.DATE, "'2024-02-29T00:00:00Z'", LocalDate.of(2024, 2, 29)),
                arguments(Simple.DATE, "'2024-02-29T00:00:00+09:00'", LocalDate.of(2024, 2, 29)),
                arguments(Simple.DATE, "'2024-02-28T19:00:00-05:00'", LocalDate.of(2024, 2, 29)),
                arguments(Simple.DATE, "'-0043-03-15'", LocalDate.of(-43, 3, 15)),
                arguments(TIME, "90000000000", LocalTime.of(0, 1, 30)),
                arguments(new Temporal(Temporal.Kind.DURATION, 0), "-90000000000", Duration.ofSeconds(-90)),
                arguments(Simple.INTERVAL, "90000001000", new Interval(0, 0, 90_000_001)),
                arguments(Simple.JSON, "'eyJhIjogMX0='", "{\"a\": 1}"),
                arguments(Simple.JSON, "'dHJ1ZQ=='", "true"),
                arguments(Simple.JSON, "'1234'", "1234"),
                arguments(Simple.JSON, "'null'", "null"),
                arguments(Simple.JSON, "{'a':1.50}", "{\"a\":1.50}"),
                arguments(BITS, "[0,0,0,0,0,0,2,5]", new Bits("1000000101")),
                arguments(BITS, "'AAAAAAAAAgU='", new Bits("1000000101")),
                arguments(BITS, "'1000000101'", new Bits("1000000101")),
                arguments(ColumnType.BINARY, "[1,255]", Bytes.of(new byte[] {1, -1})),
                arguments(Simple.UUID, "[0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,2]", new UUID(1, 2)),
                arguments(new ColumnType.ListOf(MONEY), "['1/4',null]", Arrays.asList(new BigDecimal("0.25"), null)));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsWhatConnectorsWrite(ColumnType type, String json, Object value) {
        assertThat(read(type, create(IN_T, json))).isEqualTo(value);
    }

    static Stream<Arguments> doubtful() {
        return Stream.of(
                arguments(MONEY, "'1/3'"),
                arguments(MONEY, "'1/0'"),
                arguments(MONEY, "'AeI6'"),
                arguments(TIMESTAMP, "'2024-02-29T19:15:07+05:30'"),
                arguments(TIMESTAMP, "1709214307000"),
                arguments(INSTANT, "'2024-02-29 13:45:07'"),
                arguments(Simple.DATE, "'2024-02-29T13:00:00Z'"),
                arguments(Simple.DATE, "'2023-02-29'"),
                arguments(Simple.DATE, "19782"),
                arguments(TIME, "-1"),
                arguments(Simple.JSON, "'word'"),
                arguments(BITS, "[5,2,0,0,0,0,0,0]"),
                arguments(new ColumnType.BitString(24, false), "'0110'"),
                arguments(ColumnType.TEXT, "5"));
    }

    @ParameterizedTest
    @MethodSource("doubtful")
    void refusesWhatHasNoMeaningOrTwo(ColumnType type, String json) {
        assertThatThrownBy(() -> read(type, create(IN_T, json).at("feed", 2, 9)))
                .hasMessageStartingWith("topic feed, partition 2, offset 9: table t, column c, at /payload/after/c: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'payload':{'after':{'c':'1/2'}},'key':{'c':'1/2'},'operation':'create','metadata':{'opencdc.collection':'t'}}",
                "{'key':{'c':'1/2'},'metadata':{'opencdc.collection':'t'},'operation':'create','payload':{'after':{'c':'1/2'}}}",
                "{'metadata':{},'key':{'c':'1/2'},'Metadata':{'opencdc.collection':'t'},'operation':'create','payload':{'after':{'c':'1/2'}}}"
            })
    void takesMembersInAnyOrder(String json) {
        ChangeRecord record = change(opencdc(Settings.none()).reader(catalog(MONEY)), message(json));
        assertThat(List.of(record.key(), after(record)))
                .containsOnly(StructuredData.of(Map.of("c", new BigDecimal("0.50"))));
    }

    @Test
    void takesAnUnnamedTableFromTheTopicOrTheCaller() {
        assertThat(read(MONEY, create("", "'1/2'"))).isEqualTo("1/2");
        assertThat(read(MONEY, create("", "'1/2'").withTopic("shop.public.t"))).isEqualTo(new BigDecimal("0.50"));
        EventReader reader = opencdc(Settings.none().withTable("t")).reader(catalog(MONEY));
        assertThat(change(reader, create("", "1")).metadata().table()).contains(TableName.of("t"));
        assertThat(after(change(reader, create("'opencdc.collection':'u'", "1")))
                        .get("c"))
                .isEqualTo(1L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'opencdc4j.undecoded':'debezium'", "'connector':'postgresql','table':'t','ts_ms':'1.7e+12'"})
    void neverReadsDebeziumsEncodingsAsSpellings(String metadata) {
        EventReader reader = opencdc(Settings.none()).reader(catalog(MONEY));
        ChangeRecord record = change(reader, create(IN_T + "," + metadata, "'1234'"));
        assertThat(after(record).get("c")).isEqualTo("1234");
        assertThat(reader.passesThrough(record)).isTrue();
    }

    @Test
    void nullsOutsideThePostgresReplicaIdentityAreNotValues() {
        Table.Builder table = Table.named("t")
                .column(Column.of("id", ColumnType.INT64))
                .column(Column.of("c", MONEY))
                .key("id");
        Message delete = message("{'position':'" + Bytes.ofUtf8("{\"type\":2,\"last_lsn\":\"0/1A\"}")
                + "','operation':'delete','metadata':{" + IN_T
                + "},'key':{'id':4},'payload':{'before':{'id':4,'c':null}}}");
        Function<Table, ColumnState> state =
                known -> ((StructuredData) change(opencdc(Settings.none()).reader(Catalog.of(known)), delete)
                                .payload()
                                .before())
                        .state("c");
        assertThat(state.apply(table.build())).isEqualTo(ColumnState.UNAVAILABLE);
        assertThat(state.apply(table.replicaIdentity(ReplicaIdentity.FULL).build()))
                .isEqualTo(ColumnState.NULL);
    }

    @Test
    void aMessageWithoutAValueIsATombstone() {
        EventReader reader = opencdc(Settings.none().withTable("t")).reader(catalog(ColumnType.INT32));
        Metadata table = Metadata.of(Map.of("opencdc.collection", "t"));
        assertThat(reader.read(Message.of("{\"c\":1}".getBytes(UTF_8), null)))
                .containsExactly(new Tombstone(table, StructuredData.of(Map.of("c", 1))));
        assertThat(reader.read(Message.of("{k".getBytes(UTF_8), null)))
                .containsExactly(new Tombstone(table, new RawData(Bytes.ofUtf8("{k"))));
    }

    @Test
    void keepsTheLimits() {
        Map<String, Message> tooMuch = Map.of(
                Limits.MESSAGE_BYTES, create(IN_T, "1"),
                Limits.DEPTH, create("", "[[1]]"),
                Limits.COLUMNS, create(IN_T, "1,'d':1,'e':1,'f':1,'g':1"),
                Limits.DECIMAL_SCALE, create(IN_T, "'1/32'"));
        tooMuch.forEach((limit, message) -> assertThatThrownBy(
                        () -> opencdc(Settings.none().with(limit, "4"))
                                .reader(catalog(NUMERIC))
                                .read(message))
                .hasMessageContaining(limit));
    }

    @Test
    void recognizesOnlyRecords() {
        assertThat(Dialects.recognize(create("", "1"), Settings.none())).contains("opencdc");
        assertThat(Dialects.recognize(
                        message("{'id':1,'position':2,'operation':'create','payload':{'after':1}}"), Settings.none()))
                .isEmpty();
    }
}
