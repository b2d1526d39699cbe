package dev.opencdc4j.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.StructuredData;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The contenders do the same work, and the peers read what we write as they read what Debezium wrote. */
class PeersAgreeTest {
    private static WriteDebezium writing(Workload workload, boolean withSchema) {
        WriteDebezium benchmark = new WriteDebezium();
        benchmark.workload = workload;
        benchmark.withSchema = withSchema;
        benchmark.setUp();
        return benchmark;
    }

    private static byte[] ours(WriteDebezium benchmark, int event) {
        Message message = benchmark
                .writer
                .write(benchmark.changes.get(event).get())
                .messages()
                .get(0);
        return message.value();
    }

    @ParameterizedTest
    @CsvSource({"NARROW,true", "NARROW,false", "WIDE,true", "WIDE,false"})
    void flinkReadsTheSameRowsFromOurMessages(Workload workload, boolean withSchema) throws Exception {
        WriteDebezium benchmark = writing(workload, withSchema);
        FlinkReader flink = new FlinkReader(workload.table().table(), withSchema);
        byte[][] recorded = workload.values(withSchema);
        List<RowData> fromDebezium = new ArrayList<>();
        List<RowData> fromUs = new ArrayList<>();
        for (int i = 0; i < Workload.EVENTS; i += 7) {
            flink.read(recorded[i], fromDebezium::add);
            flink.read(ours(benchmark, i), fromUs::add);
        }
        assertThat(fromUs).isNotEmpty().isEqualTo(fromDebezium);
    }

    @ParameterizedTest
    @EnumSource
    void kafkasConverterReadsTheSameStructsAndTheSameDecimals(Workload workload) {
        WriteDebezium benchmark = writing(workload, true);
        String decimal = workload == Workload.NARROW ? "amount" : "subtotal";
        try (JsonConverter converter = new JsonConverter()) {
            converter.configure(Map.of(), false);
            for (int i = 0; i < Workload.EVENTS; i += 7) {
                Struct recorded = (Struct) benchmark.structs.get(i).value().value();
                Struct written = (Struct)
                        converter.toConnectData("bench", ours(benchmark, i)).value();
                assertThat(written.get("before")).isEqualTo(recorded.get("before"));
                assertThat(written.get("after")).isEqualTo(recorded.get("after"));
                assertThat(written.getStruct("source").get("lsn"))
                        .isEqualTo(recorded.getStruct("source").get("lsn"));

                ChangeRecord change = benchmark.changes.get(i).get();
                if (change.payload().after() instanceof StructuredData row) {
                    assertThat(row.get(decimal))
                            .isEqualTo(recorded.getStruct("after").get(decimal));
                }
            }
        }
    }
}
