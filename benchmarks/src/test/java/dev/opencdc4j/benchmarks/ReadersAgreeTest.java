package dev.opencdc4j.benchmarks;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.typed.TypedTable;
import dev.opencdc4j.value.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every reader of Debezium's JSON gives the rows that ours does, once what it leaves encoded has been decoded. */
class ReadersAgreeTest {
    @ParameterizedTest
    @CsvSource({"NARROW,true", "NARROW,false", "WIDE,true", "WIDE,false"})
    void onTheRecordings(Workload workload, boolean withSchema) throws Exception {
        ReadDebezium benchmark = new ReadDebezium();
        benchmark.workload = workload;
        benchmark.withSchema = withSchema;
        benchmark.setUp();
        TypedTable<?> table = workload.table();
        for (int i = 0; i < Workload.EVENTS; i += 7) {
            byte[] value = benchmark.values[i];
            List<List<?>> ours = ours(benchmark.reader, value, table);
            Object bound = JSON.parseObject(value, benchmark.bound);
            assertThat(List.of(
                            flinks(benchmark.flink, value, table),
                            images(
                                    benchmark
                                            .converter
                                            .toConnectData("bench", value)
                                            .value(),
                                    table),
                            images(benchmark.serde.deserialize("bench", value), table),
                            images(withSchema ? member(bound, "payload") : bound, table)))
                    .containsOnly(ours);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onOtherTraffic(Traffic traffic) throws Exception {
        ReadUntuned benchmark = new ReadUntuned();
        benchmark.traffic = traffic;
        benchmark.setUp();
        for (int i = 0; i < benchmark.inputs.size(); i += 7) {
            ReadUntuned.Input input = benchmark.inputs.get(i);
            assertThat(List.of(
                            flinks(input.flink(), input.value(), input.table()),
                            images(
                                    benchmark
                                            .converter
                                            .toConnectData("bench", input.value())
                                            .value(),
                                    input.table())))
                    .containsOnly(ours(benchmark.reader, input.value(), input.table()));
        }
    }

    @SuppressWarnings("unchecked") // The rows are the table's.
    private static <R> List<List<?>> ours(EventReader reader, byte[] value, TypedTable<R> table) {
        List<List<?>> rows = new ArrayList<>();
        Workload.readRows(
                reader,
                Message.of(value),
                table,
                row -> rows.add(
                        table.fields().stream().map(field -> field.get((R) row)).toList()));
        assertThat(rows).isNotEmpty();
        return rows;
    }

    private static List<List<?>> flinks(FlinkReader flink, byte[] value, TypedTable<?> table) throws Exception {
        List<Column> columns = table.table().columns();
        List<List<?>> rows = new ArrayList<>();
        flink.read(
                value,
                row -> rows.add(IntStream.range(0, columns.size())
                        .mapToObj(i -> decoded(columns.get(i).type(), ((GenericRowData) row).getField(i)))
                        .toList()));
        return rows;
    }

    private static List<List<?>> images(Object envelope, TypedTable<?> table) {
        return Stream.of(member(envelope, "before"), member(envelope, "after"))
                .filter(Objects::nonNull)
                .<List<?>>map(row -> table.table().columns().stream()
                        .map(column -> decoded(column.type(), member(row, column.name())))
                        .toList())
                .toList();
    }

    private static @Nullable Object member(Object holder, String name) {
        try {
            return holder instanceof Struct struct
                    ? struct.get(name)
                    : holder instanceof Map<?, ?> map
                            ? map.get(name)
                            : holder.getClass().getField(name).get(holder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Debezium's documented encodings under its default settings. */
    private static @Nullable Object decoded(ColumnType type, @Nullable Object wire) {
        if (wire == null || wire instanceof BigDecimal || wire instanceof Boolean) {
            return wire;
        }
        return switch (Values.classOf(type).getSimpleName()) {
            case "Short" -> Short.valueOf(wire.toString());
            case "Integer" -> Integer.valueOf(wire.toString());
            case "Long" -> Long.valueOf(wire.toString());
            case "Float" -> Float.valueOf(wire.toString());
            case "Double" -> Double.valueOf(wire.toString());
            case "UUID" -> UUID.fromString(wire.toString());
            case "Instant" -> Instant.parse(wire.toString());
            case "Bytes" -> Bytes.of(bytes(wire));
            case "BigDecimal" -> new BigDecimal(new BigInteger(bytes(wire)), ((ColumnType.Decimal) type).scale());
            case "LocalDate" -> LocalDate.ofEpochDay(((Number) wire).longValue());
            case "LocalTime" -> LocalTime.ofNanoOfDay(((Number) wire).longValue() * 1000);
            case "LocalDateTime" ->
                LocalDateTime.ofInstant(Instant.EPOCH, UTC)
                        .plus(
                                ((Number) wire).longValue(),
                                ((ColumnType.Temporal) type).precision() > 3 ? MICROS : MILLIS);
            case "List" ->
                (wire instanceof GenericArrayData array ? Stream.of(array.toObjectArray()) : ((List<?>) wire).stream())
                        .map(Object::toString)
                        .toList();
            default -> wire.toString();
        };
    }

    private static byte[] bytes(Object wire) {
        return wire instanceof byte[] bytes ? bytes : Base64.getDecoder().decode(wire.toString());
    }
}
