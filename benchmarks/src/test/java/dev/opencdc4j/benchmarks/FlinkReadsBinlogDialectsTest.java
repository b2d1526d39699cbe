package dev.opencdc4j.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.value.Bytes;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flink's maxwell-json and canal-json get from our messages the values that Debezium recorded, and so do we. */
class FlinkReadsBinlogDialectsTest {
    @ParameterizedTest
    @CsvSource({"NARROW,maxwell", "NARROW,canal", "WIDE,maxwell", "WIDE,canal"})
    void everyColumnOfEveryRow(Workload workload, String dialect) throws Exception {
        ReadBinlog benchmark = new ReadBinlog();
        benchmark.workload = workload;
        benchmark.dialect = dialect;
        benchmark.setUp();
        List<Event> recorded = workload.events();
        for (int i = 0; i < Workload.EVENTS; i += 7) {
            Change change = ((ChangeRecord) recorded.get(i)).payload();
            assertThat(((ChangeRecord) benchmark
                                    .reader
                                    .read(Message.of(benchmark.values[i]))
                                    .get(0))
                            .payload())
                    .isEqualTo(change);

            List<RowData> rows = new ArrayList<>();
            benchmark.flink.read(benchmark.values[i], rows::add);
            assertThat(rows.stream().map(RowData::getRowKind))
                    .isEqualTo(
                            change.before() == null
                                    ? List.of(RowKind.INSERT)
                                    : change.after() == null
                                            ? List.of(RowKind.DELETE)
                                            : List.of(RowKind.UPDATE_BEFORE, RowKind.UPDATE_AFTER));
            List<Data> images = Stream.of(change.before(), change.after())
                    .filter(Objects::nonNull)
                    .toList();
            List<Column> columns = workload.table().table().columns();
            for (int row = 0; row < rows.size(); row++) {
                for (int field = 0; field < columns.size(); field++) {
                    Object expected = ((StructuredData) images.get(row))
                            .get(columns.get(field).name());
                    assertThat(plain(((GenericRowData) rows.get(row)).getField(field)))
                            .as(columns.get(field).name())
                            .isEqualTo(asFlinkHolds(expected, dialect.equals("canal")));
                }
            }
        }
    }

    private static @Nullable Object plain(@Nullable Object field) {
        if (field instanceof DecimalData decimal) {
            return decimal.toBigDecimal();
        } else if (field instanceof TimestampData timestamp) {
            return timestamp.toLocalDateTime();
        } else if (field instanceof ArrayData array) {
            return IntStream.range(0, array.size())
                    .mapToObj(i -> plain(array.getString(i)))
                    .toList();
        }
        return field instanceof byte[] bytes
                ? Bytes.of(bytes)
                : field instanceof StringData text ? text.toString() : field;
    }

    /** Flink keeps the milliseconds of a time of day. */
    private static @Nullable Object asFlinkHolds(@Nullable Object value, boolean canal) {
        if (value instanceof LocalDate date) {
            return (int) date.toEpochDay();
        } else if (value instanceof LocalTime time) {
            return (int) (time.toNanoOfDay() / 1_000_000);
        } else if (value instanceof Instant moment) {
            return LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
        } else if (canal && value instanceof Boolean flag) {
            return (byte) (flag ? 1 : 0);
        } else if (canal && value instanceof Bytes bytes) {
            return new String(bytes.toByteArray(), ISO_8859_1);
        } else if (canal && value instanceof List) {
            return JsonOut.text(value);
        }
        return value instanceof UUID ? value.toString() : value;
    }
}
