package dev.opencdc4j.benchmarks;

import com.alibaba.fastjson2.JSON;
import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import io.debezium.serde.DebeziumSerdes;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.connect.json.JsonConverter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Debezium JSON to rows, before and after. Only ours decodes every type and finds out the table. */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class ReadDebezium {
    @Param
    public Workload workload;

    @Param({"true", "false"})
    public boolean withSchema;

    byte[][] values;
    EventReader reader;
    FlinkReader flink;
    JsonConverter converter;
    Deserializer<?> serde;
    Class<?> bound;

    @Setup
    public void setUp() throws Exception {
        values = workload.values(withSchema);
        reader = Dialects.named("debezium", Settings.connectorDefaults()).reader(Tables.CATALOG);
        flink = new FlinkReader(workload.table().table(), withSchema);
        converter = new JsonConverter();
        converter.configure(Map.of("schemas.enable", withSchema), false);
        boolean narrow = workload == Workload.NARROW;
        Class<?> event = narrow ? BoundClasses.NarrowEvent.class : BoundClasses.WideEvent.class;
        bound = !withSchema ? event : narrow ? BoundClasses.NarrowWrapper.class : BoundClasses.WideWrapper.class;
        Serde<?> events = DebeziumSerdes.payloadJson(event);
        events.configure(Map.of("unknown.properties.ignored", true), false);
        serde = events.deserializer();
    }

    @Benchmark
    public void opencdc4j(Blackhole sink) {
        for (byte[] value : values) {
            Workload.readRows(reader, Message.of(value), workload.table(), sink::consume);
        }
    }

    @Benchmark
    public void flink(Blackhole sink) throws IOException {
        for (byte[] value : values) {
            flink.read(value, sink::consume);
        }
    }

    @Benchmark
    public void debeziumSerdes(Blackhole sink) {
        for (byte[] value : values) {
            sink.consume(serde.deserialize("bench", value));
        }
    }

    @Benchmark
    public void jsonConverter(Blackhole sink) {
        for (byte[] value : values) {
            sink.consume(converter.toConnectData("bench", value));
        }
    }

    @Benchmark
    public void fastjson2(Blackhole sink) {
        for (byte[] value : values) {
            sink.consume(JSON.parseObject(value, bound));
        }
    }
}
