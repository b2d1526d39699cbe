package dev.opencdc4j.benchmarks;

import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Event;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The same changes read and written in each JSON dialect, by the byte of their values. Debezium has no schema block. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class EveryDialect {
    @Param
    public Workload workload;

    @Param({"debezium", "debezium-flat", "opencdc", "upsolver", "mapr", "maxwell", "canal"})
    public String dialect;

    private EventReader reader;
    private EventWriter writer;
    private List<Event> events;
    private List<Message> messages;
    private long size;

    /** JMH reports this beside the invocations. */
    @State(Scope.Thread)
    @AuxCounters
    public static class Progress {
        public long bytes;
    }

    @Setup
    public void setUp() {
        Settings settings = Settings.connectorDefaults()
                .withTable(workload.table().toString())
                .with(Map.of("value.converter.schemas.enable", false, "tombstones.on.delete", false));
        Dialect named = Dialects.named(dialect, settings);
        reader = named.reader(Tables.CATALOG);
        writer = named.writer(Tables.CATALOG);
        events = workload.events();
        messages = events.stream()
                .flatMap(event -> writer.write(event).messages().stream())
                .map(Message::value)
                .filter(Objects::nonNull)
                .map(Message::of)
                .toList();
        size = messages.stream()
                .mapToLong(message -> Objects.requireNonNull(message.value()).length)
                .sum();
    }

    @Benchmark
    public void read(Progress progress, Blackhole sink) {
        messages.forEach(message -> sink.consume(reader.read(message)));
        progress.bytes += size;
    }

    @Benchmark
    public void write(Progress progress, Blackhole sink) {
        events.forEach(event -> sink.consume(writer.write(event)));
        progress.bytes += size;
    }
}
