package dev.opencdc4j.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.FieldPath;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Geometry;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.JsonNumber;
import dev.opencdc4j.value.Point;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code opencdc-avro} and {@code typed-avro}. */
class OwnDialectsTest {
    static Stream<Object> values() {
        return Stream.of(
                true,
                (byte) -1,
                (short) 300,
                7,
                7L,
                -0f,
                Double.NaN,
                "größe \uFFFD 😀",
                Bytes.ofUtf8("x"),
                new BigInteger("-1"),
                BigInteger.TEN.pow(40),
                new BigDecimal("1E+3"),
                new BigDecimal("1.500"),
                new BigDecimal("12345678901234567.00"),
                new JsonNumber("1.10"),
                new JsonNumber("5"),
                new UUID(1, 2),
                LocalDate.MAX,
                LocalTime.MAX,
                OffsetTime.MAX,
                LocalDateTime.MIN,
                Instant.ofEpochSecond(-1, 5),
                Duration.ofHours(-838),
                new Interval(14, -3, 5),
                new Bits("0010"),
                new Point(1.5, -2),
                Geometry.parse("SRID=4326;POINT(1 2)"),
                Arrays.asList(1, null, List.of("a")),
                Map.of("", Map.of("d", LocalDate.EPOCH)));
    }

    @ParameterizedTest
    @MethodSource("values")
    void anyValueComesBackEvenInAColumnOfAnotherType(Object value) {
        for (String dialect : List.of("opencdc-avro", "typed-avro")) {
            ChangeRecord change = Shop.order(value);
            assertThat(Shop.read(dialect, Settings.none(), Shop.write(dialect, Settings.none(), change)))
                    .containsExactly(change);
        }
    }

    @Test
    void thePublishedSchemaHoldsEveryPartOfARecord() {
        Patch patch = new Patch(List.of(
                new Patch.Step(Patch.Action.SET, FieldPath.of("a", 0, "b"), (short) 5),
                new Patch.Step(Patch.Action.MERGE, FieldPath.of("m"), Map.of("k", 1L)),
                new Patch.Step(Patch.Action.DELETE_EXACT, FieldPath.of("z"), null)));
        StructuredData partial =
                StructuredData.builder().put("a", null).unavailable("b").build();
        RawData raw = new RawData(Bytes.of(new byte[] {0, -1}));
        for (ChangeRecord change : List.of(
                new ChangeRecord(Position.NONE, Operation.UPDATE, Metadata.NONE, raw, new Change(partial, null, patch)),
                new ChangeRecord(
                        Position.of(""),
                        Operation.SNAPSHOT,
                        Metadata.EMPTY,
                        null,
                        Change.of(StructuredData.of(Map.of()), raw)))) {
            Event read = Shop.read("opencdc-avro", Settings.none(), Shop.write("opencdc-avro", Settings.none(), change))
                    .get(0);
            assertThat(read).isEqualTo(change);
            assertThat(((ChangeRecord) read).toJson()).isEqualTo(change.toJson());
        }
    }

    @Test
    void halfASurrogatePairIsALossAndNotAQuestionMark() {
        assertThatThrownBy(() -> Shop.write("opencdc-avro", Settings.none(), Shop.order("\uD83D")))
                .hasMessageContaining("surrogate");
    }

    @Test
    void avrosOwnConversionsUnderstandTypedRowsAndTheirRecordsComeBack() throws IOException {
        GenericData data = new GenericData();
        data.addLogicalTypeConversion(new Conversions.DecimalConversion());
        data.addLogicalTypeConversion(new TimeConversions.LocalTimestampMicrosConversion());
        Schema schema = AvroSchemas.typedValue(Shop.ORDERS);
        byte[] value = Shop.write("typed-avro", Settings.none(), Shop.ORDER).value();
        try (DataFileStream<GenericRecord> file =
                new DataFileStream<>(new ByteArrayInputStream(value), new GenericDatumReader<>(schema, schema, data))) {
            GenericRecord change = file.next();
            GenericRecord row = (GenericRecord) change.get("after");
            assertThat(row.get("total")).isEqualTo(new BigDecimal("19.90"));
            assertThat(row.get("placed_at")).isEqualTo(LocalDateTime.parse("2024-02-29T13:14:15.12"));
            assertThat((List<?>) change.get("exceptions")).isEmpty();
            assertThat(Shop.read("typed-avro", Settings.none(), GenericRecords.toMessage(null, change)))
                    .containsExactly(Shop.ORDER);
        }
    }

    @Test
    void typedRowsKeepAbsentUnavailableAndUnknownColumnsApart() {
        StructuredData row = StructuredData.builder()
                .put("id", 7L)
                .unavailable("total")
                .put("new", (short) 1)
                .build();
        ChangeRecord change = new ChangeRecord(
                Position.of("own"),
                Operation.UPDATE,
                Shop.ORDER.metadata(),
                new RawData(Bytes.ofUtf8("k")),
                Change.of(null, row));
        assertThat(Shop.read("typed-avro", Settings.none(), Shop.write("typed-avro", Settings.none(), change)))
                .containsExactly(change);
    }

    @Test
    void typedRowsOfAnOlderSchemaFitTodaysColumns() {
        Message old = Shop.write("typed-avro", Settings.none(), Shop.ORDER);
        Catalog today = Catalog.of(Shop.orders(new ColumnType.Decimal(14, 4)));
        assertThat(Dialects.named("typed-avro", Settings.none()).reader(today).read(old))
                .containsExactly(Shop.order(new BigDecimal("19.9000")));
    }

    @Test
    void typedAvroNeedsTheTable() {
        assertThatThrownBy(() ->
                        Dialects.named("typed-avro", Settings.none()).writer().write(Shop.ORDER))
                .hasMessageContainingAll("public.orders", "--tables");
    }
}
