package dev.opencdc4j.benchmarks;

import dev.opencdc4j.benchmarks.ConvertSource.Pair;
import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.kafka.connect.OpenCdcConverter;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Bytes to Debezium's structs, key and value. Each converter reads what it writes by default; ours has the catalog. */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class ConvertSink {
    @Param
    public Workload workload;

    Headers headers;
    Pair ours;
    Pair kafkas;
    List<Message> ourMessages;
    List<Message> kafkasMessages;

    @Setup
    public void setUp() {
        ConvertSource source = new ConvertSource();
        source.workload = workload;
        source.setUp();
        headers = source.headers;
        ours = Pair.of(
                OpenCdcConverter::new,
                Map.of(
                        "opencdc.tables.class",
                        Tables.class,
                        "opencdc.table",
                        "public." + workload.table().table().name().name()));
        kafkas = source.kafkas;
        ourMessages = source.structs.stream()
                .map(record -> ours.write(record, headers))
                .toList();
        kafkasMessages = source.structs.stream()
                .map(record -> kafkas.write(record, headers))
                .toList();
    }

    List<Object> read(Pair converters, Message message) {
        return List.of(
                converters
                        .keys()
                        .toConnectData(ConvertSource.TOPIC, headers, message.key())
                        .value(),
                converters
                        .values()
                        .toConnectData(ConvertSource.TOPIC, headers, message.value())
                        .value());
    }

    @Benchmark
    public void opencdc4j(Blackhole sink) {
        ourMessages.forEach(message -> sink.consume(read(ours, message)));
    }

    @Benchmark
    public void jsonConverter(Blackhole sink) {
        kafkasMessages.forEach(message -> sink.consume(read(kafkas, message)));
    }
}
