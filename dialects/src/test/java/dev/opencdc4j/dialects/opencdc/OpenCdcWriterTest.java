package dev.opencdc4j.dialects.opencdc;

import static dev.opencdc4j.dialects.opencdc.Records.RAW_AS_TEXT;
import static dev.opencdc4j.dialects.opencdc.Records.cases;
import static dev.opencdc4j.dialects.opencdc.Records.catalog;
import static dev.opencdc4j.dialects.opencdc.Records.change;
import static dev.opencdc4j.dialects.opencdc.Records.lines;
import static dev.opencdc4j.dialects.opencdc.Records.message;
import static dev.opencdc4j.dialects.opencdc.Records.opencdc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Loss;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Heartbeat;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Geometry;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.JsonNumber;
import dev.opencdc4j.value.Point;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenCdcWriterTest {
    private static final Dialect OPENCDC = opencdc(Settings.none());
    private static final Metadata IN_T = Metadata.of(Map.of("opencdc.collection", "t"));

    private static final List<Object> VALUES = List.of(
            "",
            "word",
            "e30=",
            "1/2",
            "0000-00-00",
            "2024-02-29",
            "{}",
            true,
            (byte) 1,
            (short) 300,
            70_000,
            1L,
            Long.MIN_VALUE,
            BigInteger.ONE,
            BigInteger.ONE.negate(),
            BigInteger.TWO.pow(63),
            BigInteger.TWO.pow(70),
            -0.0f,
            0.1f,
            1e20,
            Double.NaN,
            new JsonNumber("1.50"),
            new BigDecimal("19.9"),
            new BigDecimal("19.90"),
            new BigDecimal("0.125"),
            new BigDecimal("1E+3"),
            Bytes.of(new byte[] {-1, 0}),
            new Bits("0110"),
            new Bits(""),
            new Bits("1".repeat(24)),
            new UUID(1, 2),
            LocalDate.of(-43, 3, 15),
            LocalDate.MAX,
            LocalTime.MAX,
            OffsetTime.of(1, 2, 3, 4, ZoneOffset.UTC),
            LocalDateTime.of(12_000, 1, 2, 3, 4),
            Instant.MIN,
            Instant.EPOCH,
            Duration.ofHours(-838),
            new Interval(14, -3, 5),
            new Point(1.5, -2),
            Geometry.parse("SRID=4326;POINT(1 2)"),
            List.of(),
            Arrays.asList(1, null, "a"),
            List.of(List.of(1)),
            List.of(2),
            Map.of(),
            Map.of("a", 1, "<b>", List.of(1.5f)),
            Map.of("a", "b"));

    static Stream<ColumnType> types() {
        return Stream.of(
                        Arrays.<ColumnType>stream(Simple.values()),
                        Arrays.stream(Temporal.Kind.values()).<ColumnType>map(kind -> new Temporal(kind, 6)),
                        Stream.<ColumnType>of(
                                ColumnType.INT8,
                                ColumnType.INT32,
                                ColumnType.INT64,
                                new ColumnType.Int(64, true),
                                ColumnType.TEXT,
                                ColumnType.BINARY,
                                new ColumnType.Decimal(9, 2),
                                new ColumnType.Decimal(null, null),
                                new ColumnType.BitString(24, false),
                                new ColumnType.BitString(null, true),
                                new ColumnType.Enumeration(null, List.of("a")),
                                new ColumnType.LabelSet(List.of("a")),
                                new ColumnType.ListOf(ColumnType.INT32),
                                new ColumnType.ListOf(Simple.ANY),
                                new ColumnType.MapOf(ColumnType.TEXT),
                                new ColumnType.Struct(List.of(Column.of("a", ColumnType.INT32)))))
                .flatMap(types -> types);
    }

    private static ChangeRecord update(Metadata metadata, Object old, Object value) {
        return ChangeRecord.of(
                Operation.UPDATE,
                metadata,
                StructuredData.of(Map.of("c", value)),
                Change.of(
                        StructuredData.builder()
                                .put("c", old)
                                .unavailable("body")
                                .build(),
                        StructuredData.of(Map.of("c", value, "unknown", old))));
    }

    private static Message written(EventWriter writer, Event event) {
        Written written = writer.write(event);
        assertThat(written.losses()).isEmpty();
        assertThat(written.messages()).hasSize(1);
        return written.messages().get(0);
    }

    @ParameterizedTest
    @MethodSource("types")
    void anyValueInAnyColumnReadsBackEqual(ColumnType type) {
        EventWriter writer = OPENCDC.writer(catalog(type));
        EventReader reader = OPENCDC.reader(catalog(type));
        for (Metadata metadata : List.of(IN_T, Metadata.NONE, IN_T.with(MetadataKey.UNDECODED, "debezium"))) {
            for (int i = 1; i < VALUES.size(); i++) {
                ChangeRecord record = update(metadata, VALUES.get(i - 1), VALUES.get(i));
                assertThat(reader.read(written(writer, record))).containsExactly(record);
            }
        }
    }

    @Test
    void tagsOnlyWhatTheCatalogDoesNotGive() {
        StructuredData row = StructuredData.of(Map.of("c", new BigDecimal("19.90")));
        ChangeRecord record = new ChangeRecord(Position.of("p"), Operation.CREATE, IN_T, row, Change.of(null, row));
        Message typed = written(OPENCDC.writer(catalog(new ColumnType.Decimal(9, 2))), record);
        assertThat(typed.key()).asString(UTF_8).isEqualTo("{\"c\":\"19.90\"}");
        assertThat(typed.value())
                .isEqualTo(message(
                                "{'position':'cA==','operation':'create','metadata':{'opencdc.collection':'t'},'key':{'c':'19.90'},'payload':{'before':null,'after':{'c':'19.90'}}}")
                        .value());
        assertThat(ChangeRecord.fromJson(written(OPENCDC.writer(), record).value())
                        .metadata()
                        .asMap())
                .containsEntry("opencdc4j.types", "{\"after\":{\"c\":\"decimal\"},\"key\":{\"c\":\"decimal\"}}");
    }

    @Test
    void conduitsRecordsAreWrittenBackByteForByte() throws IOException {
        assertThat(cases("encode.jsonl"))
                .filteredOn(line ->
                        !line.get("id").toString().matches("zero-record|op-unknown-7|.*-nan.*|.*invalid-utf8.*"))
                .hasSizeGreaterThan(40)
                .allSatisfy(line -> {
                    byte[] json = ((String) line.get("json")).getBytes(UTF_8);
                    assertThat(written(OPENCDC.writer(), change(OPENCDC.reader(), Message.of(json)))
                                    .value())
                            .isEqualTo(json);
                });
    }

    @Test
    void rawDataIsTextOnRequest() throws IOException {
        Dialect asText = opencdc(RAW_AS_TEXT);
        assertThat(cases("encode.jsonl"))
                .filteredOn(
                        line -> line.get("id").toString().matches("op-.*-raw.*|raw-(empty|padding|long|special-text)"))
                .hasSize(7)
                .allSatisfy(line -> {
                    ChangeRecord record = ChangeRecord.fromJson(((String) line.get("json")).getBytes(UTF_8));
                    byte[] text = ((String) line.get("jsonRawAsString")).getBytes(UTF_8);
                    assertThat(written(asText.writer(), record).value()).isEqualTo(text);
                    assertThat(asText.reader().read(Message.of(text))).containsExactly(record);
                });
        ChangeRecord binary =
                ChangeRecord.of(Operation.DELETE, IN_T, new RawData(Bytes.of(new byte[] {-1})), Change.NONE);
        assertThatThrownBy(() -> asText.writer().write(binary)).hasMessageContaining("raw data that is not UTF-8");
        assertThatThrownBy(() -> OPENCDC.reader().read(message("{'operation':'create','key':'k-7!'}")))
                .hasMessageContaining("opencdc.raw.as.text");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"postgres-shop", "postgres-types", "postgres-types-structured", "mariadb-shop", "mariadb-types"})
    void recordedChangesReadBackEqual(String recording) throws IOException {
        EventReader debezium =
                Dialects.named("debezium", Settings.connectorDefaults()).reader();
        EventWriter writer = OPENCDC.writer();
        EventReader reader = OPENCDC.reader();
        for (String form : List.of(".jsonl", "-with-schema.jsonl")) {
            List<String> keys = lines("debezium", recording, "keys" + form);
            List<String> values = lines("debezium", recording, "values" + form);
            assertThat(IntStream.range(0, values.size())
                            .mapToObj(i -> debezium.read(Message.of(
                                            keys.get(i).getBytes(UTF_8),
                                            values.get(i).getBytes(UTF_8)))
                                    .get(0))
                            .filter(ChangeRecord.class::isInstance))
                    .isNotEmpty()
                    .allSatisfy(event ->
                            assertThat(reader.read(written(writer, event))).containsExactly(event));
        }
    }

    @Test
    void otherEventsAreSkippedOrRefused() {
        Tombstone tombstone = new Tombstone(IN_T, StructuredData.of(Map.of("c", 1)));
        assertThat(OPENCDC.reader().read(written(OPENCDC.writer(), tombstone))).containsExactly(tombstone.toDelete());
        assertThat(OPENCDC.writer().write(new Heartbeat(IN_T)))
                .isEqualTo(new Written(List.of(), List.of(new Loss("heartbeat", false))));
        assertThatThrownBy(() -> OPENCDC.writer().write(new Truncate(IN_T)))
                .hasMessageContaining("cannot carry this: truncate");
        assertThat(opencdc(Settings.none().allowingLoss())
                        .writer()
                        .write(new Truncate(IN_T))
                        .losses())
                .containsExactly(new Loss("truncate", true));
    }
}
