package dev.opencdc4j.benchmarks;

import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Maxwell's and Canal's JSON to rows, before and after. The messages are the recorded changes as we write them. */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class ReadBinlog {
    @Param
    public Workload workload;

    @Param({"maxwell", "canal"})
    public String dialect;

    byte[][] values;
    EventReader reader;
    FlinkReader flink;

    @Setup
    public void setUp() throws Exception {
        Dialect named = Dialects.named(dialect, Settings.connectorDefaults().with("opencdc.canal.zone", "UTC"));
        EventWriter writer = named.writer(Tables.CATALOG);
        values = workload.events().stream()
                .map(event -> writer.write(event).messages().get(0).value())
                .toArray(byte[][]::new);
        reader = named.reader(Tables.CATALOG);
        flink = FlinkReader.ofBinlog(dialect, workload.table().table());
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
}
