package dev.opencdc4j.benchmarks;

import dev.opencdc4j.model.ChangeRecord;
import java.io.IOException;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Rows to Debezium's Avro, key and value, with the recorded source block. Ours starts from typed rows and metadata;
 * Avro's writer from envelopes that are built already.
 */
@OperationsPerInvocation(Workload.EVENTS)
public class WriteAvro {
    @Benchmark
    public void opencdc4j(AvroWork work, Blackhole sink) {
        for (Supplier<ChangeRecord> change : work.changes) {
            sink.consume(work.writer.write(change.get()));
        }
    }

    @Benchmark
    public void specificWriter(AvroWork work, Blackhole sink) throws IOException {
        write(work.logicalTypes, sink);
    }

    @Benchmark
    public void customCoders(AvroWork work, Blackhole sink) throws IOException {
        write(work.customCoders, sink);
    }

    private static void write(AvroWork.Peer peer, Blackhole sink) throws IOException {
        for (int i = 0; i < Workload.EVENTS; i++) {
            sink.consume(peer.keys().write(peer.keyObjects().get(i)));
            sink.consume(peer.values().write(peer.valueObjects().get(i)));
        }
    }
}
