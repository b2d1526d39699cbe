package dev.opencdc4j.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.kafka.CdcSerdes;
import dev.opencdc4j.typed.RowChange;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Debezium JSON to rows through the serde, with the headers that Debezium sends, beside the reader without any. */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class ReadKafka {
    @Param
    public Workload workload;

    @Param({"true", "false"})
    public boolean withSchema;

    byte[][] values;
    Headers[] headers;
    EventReader reader;
    Deserializer<? extends RowChange<?>> deserializer;

    @Setup
    public void setUp() {
        values = workload.values(withSchema);
        headers = Stream.generate(ReadKafka::debeziumsHeaders)
                .limit(values.length)
                .toArray(Headers[]::new);
        reader = Dialects.named("debezium", Settings.connectorDefaults()).reader(Tables.CATALOG);
        deserializer = CdcSerdes.of("debezium", Tables.CATALOG, Settings.connectorDefaults())
                .change(workload.table())
                .deserializer();
    }

    static Headers debeziumsHeaders() {
        return new RecordHeaders()
                .add("__debezium.context.connectorLogicalName", "bench".getBytes(UTF_8))
                .add("__debezium.context.taskId", "0".getBytes(UTF_8))
                .add("__debezium.context.connectorName", "postgresql".getBytes(UTF_8))
                .add("__debezium.context.runId", new UUID(1, 2).toString().getBytes(UTF_8));
    }

    void readRows(int event, Consumer<Object> sink) {
        RowChange<?> change = deserializer.deserialize("bench", headers[event], values[event]);
        change.before().ifPresent(sink);
        change.after().ifPresent(sink);
    }

    @Benchmark
    public void opencdc4j(Blackhole sink) {
        for (int event = 0; event < values.length; event++) {
            readRows(event, sink::consume);
        }
    }

    @Benchmark
    public void bareReader(Blackhole sink) {
        for (byte[] value : values) {
            Workload.readRows(reader, Message.of(value), workload.table(), sink::consume);
        }
    }
}
