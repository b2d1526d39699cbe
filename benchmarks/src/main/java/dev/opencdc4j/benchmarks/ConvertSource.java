package dev.opencdc4j.benchmarks;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.kafka.connect.OpenCdcConverter;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.storage.Converter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Debezium's structs to bytes, key and value, with each converter's default settings. Ours decodes every value and
 * writes OpenCDC; Kafka's needs its schema block to be read without the SQL, and is also shown without.
 */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class ConvertSource {
    static final String TOPIC = "bench";

    @Param
    public Workload workload;

    List<WriteDebezium.Structs> structs;
    Headers headers;
    Pair ours;
    Pair kafkas;
    Pair kafkasWithoutSchema;

    /** The two converters of a task. */
    record Pair(Converter keys, Converter values) {
        static Pair of(Supplier<Converter> converters, Map<String, ?> config) {
            Pair pair = new Pair(converters.get(), converters.get());
            pair.keys.configure(config, true);
            pair.values.configure(config, false);
            return pair;
        }

        Message write(WriteDebezium.Structs record, Headers headers) {
            return Message.of(
                    keys.fromConnectData(TOPIC, headers, record.key().schema(), record.key()),
                    values.fromConnectData(
                            TOPIC,
                            headers,
                            record.value().schema(),
                            record.value().value()));
        }
    }

    @Setup
    public void setUp() {
        WriteDebezium writing = new WriteDebezium();
        writing.workload = workload;
        writing.setUp();
        structs = writing.structs;
        headers = ReadKafka.debeziumsHeaders();
        ours = Pair.of(OpenCdcConverter::new, Map.of());
        kafkas = Pair.of(JsonConverter::new, Map.of());
        kafkasWithoutSchema = Pair.of(JsonConverter::new, Map.of("schemas.enable", false));
    }

    @Benchmark
    public void opencdc4j(Blackhole sink) {
        convert(ours, sink);
    }

    @Benchmark
    public void jsonConverter(Blackhole sink) {
        convert(kafkas, sink);
    }

    @Benchmark
    public void jsonWithoutSchema(Blackhole sink) {
        convert(kafkasWithoutSchema, sink);
    }

    private void convert(Pair converters, Blackhole sink) {
        for (WriteDebezium.Structs record : structs) {
            sink.consume(converters.write(record, headers));
        }
    }
}
