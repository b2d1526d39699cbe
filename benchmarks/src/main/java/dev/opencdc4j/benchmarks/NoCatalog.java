package dev.opencdc4j.benchmarks;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Catalog;
import java.util.Map;
import org.apache.kafka.connect.json.JsonConverter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The 40-column table's events for those who do not know the table. Of the peers, only Kafka's converter can. */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class NoCatalog {
    @Param({"true", "false"})
    public boolean withSchema;

    private final EventReader reader =
            Dialects.named("debezium", Settings.none()).reader(Catalog.of());
    private final JsonConverter converter = new JsonConverter();
    private byte[][] values;

    @Setup
    public void setUp() {
        values = Workload.WIDE.values(withSchema);
        converter.configure(Map.of("schemas.enable", withSchema), false);
    }

    @Benchmark
    public void opencdc4j(Blackhole sink) {
        for (byte[] value : values) {
            sink.consume(reader.read(Message.of(value)));
        }
    }

    @Benchmark
    public void jsonConverter(Blackhole sink) {
        for (byte[] value : values) {
            sink.consume(converter.toConnectData("bench", value));
        }
    }
}
