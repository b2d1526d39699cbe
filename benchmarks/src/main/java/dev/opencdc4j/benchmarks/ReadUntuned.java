package dev.opencdc4j.benchmarks;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.typed.TypedTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.json.JsonConverter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The work of {@link ReadDebezium} on other {@link Traffic}, an event at a time. Flink is told each event's table. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class ReadUntuned {
    @Param
    public Traffic traffic;

    @Param({"true", "false"})
    public boolean withSchema;

    List<Input> inputs;
    EventReader reader;
    JsonConverter converter;
    private int next;

    record Input(Message message, TypedTable<AnyRow> table, FlinkReader flink) {
        byte[] value() {
            return Objects.requireNonNull(message.value());
        }
    }

    @Setup
    public void setUp() throws Exception {
        List<Traffic.Item> items = traffic.items();
        Map<Table, Input> byTable = new HashMap<>();
        Catalog catalog = Traffic.catalogOf(items);
        Dialect dialect = Dialects.named(
                "debezium", Settings.connectorDefaults().with("value.converter.schemas.enable", "" + withSchema));
        EventWriter writer = dialect.writer(catalog);
        reader = dialect.reader(catalog);
        inputs = new ArrayList<>();
        for (Traffic.Item item : items) {
            Message message =
                    Message.of(writer.write(item.change()).messages().get(0).value());
            Input like = byTable.get(item.table());
            Input input = like != null
                    ? new Input(message, like.table, like.flink)
                    : new Input(message, AnyRow.of(item.table()), new FlinkReader(item.table(), withSchema));
            byTable.put(item.table(), input);
            inputs.add(input);
        }
        converter = new JsonConverter();
        converter.configure(Map.of("schemas.enable", withSchema), false);
    }

    private Input next() {
        next = (next + 1) % inputs.size();
        return inputs.get(next);
    }

    @Benchmark
    public void opencdc4j(Blackhole sink) {
        Input input = next();
        Workload.readRows(reader, input.message, input.table, sink::consume);
    }

    @Benchmark
    public void flink(Blackhole sink) throws IOException {
        Input input = next();
        input.flink.read(input.value(), sink::consume);
    }

    @Benchmark
    public Object jsonConverter() {
        return converter.toConnectData("bench", next().value());
    }
}
