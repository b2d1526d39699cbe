package dev.opencdc4j.benchmarks;

import dev.opencdc4j.dialect.Message;
import java.io.IOException;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Debezium's Avro values to rows, before and after. Avro's classes leave a timestamptz as text, and with custom coders
 * every decimal and time as it is on the wire.
 */
@OperationsPerInvocation(Workload.EVENTS)
public class ReadAvro {
    @Benchmark
    public void opencdc4j(AvroWork work, Blackhole sink) {
        for (Message message : work.messages) {
            Workload.readRows(work.reader, Message.of(message.value()), work.workload.table(), sink::consume);
        }
    }

    @Benchmark
    public void specificFastReader(AvroWork work, Blackhole sink) throws IOException {
        read(work, work.logicalTypes, sink);
    }

    @Benchmark
    public void customCoders(AvroWork work, Blackhole sink) throws IOException {
        read(work, work.customCoders, sink);
    }

    private static void read(AvroWork work, AvroWork.Peer peer, Blackhole sink) throws IOException {
        for (Message message : work.messages) {
            sink.consume(peer.values().read(Objects.requireNonNull(message.value())));
        }
    }
}
