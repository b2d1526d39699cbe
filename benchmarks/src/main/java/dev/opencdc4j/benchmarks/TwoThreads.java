package dev.opencdc4j.benchmarks;

import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.Blackhole;

/** Two threads on the 8-column table without schema blocks. They share our reader, and each has its Flink. */
@State(Scope.Benchmark)
@Threads(2)
@OperationsPerInvocation(Workload.EVENTS)
public class TwoThreads {
    private final EventReader reader =
            Dialects.named("debezium", Settings.connectorDefaults()).reader(Tables.CATALOG);

    /** What a thread has to itself. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init") // JMH calls setUp.
    public static class Own {
        byte[][] values;
        FlinkReader flink;

        @Setup
        public void setUp() throws Exception {
            values = Workload.NARROW.values(false);
            flink = new FlinkReader(Workload.NARROW.table().table(), false);
        }
    }

    @Benchmark
    public void opencdc4j(Own own, Blackhole sink) {
        for (byte[] value : own.values) {
            Workload.readRows(reader, Message.of(value), Workload.NARROW.table(), sink::consume);
        }
    }

    @Benchmark
    public void flink(Own own, Blackhole sink) throws IOException {
        for (byte[] value : own.values) {
            own.flink.read(value, sink::consume);
        }
    }
}
