package dev.opencdc4j.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The contenders on Kafka give the same values. */
class KafkaPeersAgreeTest {
    @ParameterizedTest
    @EnumSource
    void theSerdeGivesTheReadersRows(Workload workload) {
        ReadKafka benchmark = new ReadKafka();
        benchmark.workload = workload;
        benchmark.setUp();
        List<Object> bySerde = new ArrayList<>();
        List<Object> byReader = new ArrayList<>();

        for (int i = 0; i < Workload.EVENTS; i += 7) {
            benchmark.readRows(i, bySerde::add);
            Workload.readRows(benchmark.reader, Message.of(benchmark.values[i]), workload.table(), byReader::add);
        }
        assertThat(bySerde).isNotEmpty().isEqualTo(byReader);
    }

    @ParameterizedTest
    @EnumSource
    void theConvertersWriteTheSameChanges(Workload workload) {
        ConvertSource benchmark = new ConvertSource();
        benchmark.workload = workload;
        benchmark.setUp();
        EventReader opencdc = Dialects.named("opencdc", Settings.none()).reader();
        EventReader debezium = Dialects.named("debezium", Settings.none()).reader();

        for (int i = 0; i < Workload.EVENTS; i += 7) {
            WriteDebezium.Structs record = benchmark.structs.get(i);
            assertThat(opencdc.read(benchmark.ours.write(record, new RecordHeaders())))
                    .isEqualTo(debezium.read(benchmark.kafkas.write(record, new RecordHeaders())));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theConvertersGiveASinkTheSameKeysAndRows(Workload workload) {
        ConvertSink benchmark = new ConvertSink();
        benchmark.workload = workload;
        benchmark.setUp();

        for (int i = 0; i < Workload.EVENTS; i += 7) {
            assertThat(keyAndRow(benchmark.read(benchmark.ours, benchmark.ourMessages.get(i))))
                    .isEqualTo(keyAndRow(benchmark.read(benchmark.kafkas, benchmark.kafkasMessages.get(i))));
        }
    }

    private static List<?> keyAndRow(List<Object> keyAndValue) {
        Struct envelope = (Struct) keyAndValue.get(1);
        return Arrays.asList(plain(keyAndValue.get(0)), envelope.get("op"), plain(envelope.get("after")));
    }

    private static Object plain(Object value) {
        if (value instanceof Struct struct) {
            Map<String, Object> fields = new HashMap<>();
            for (Field field : struct.schema().fields()) {
                fields.put(field.name(), plain(struct.get(field)));
            }
            return fields;
        }
        return value instanceof byte[] bytes ? Bytes.of(bytes) : value;
    }
}
