package dev.opencdc4j.benchmarks;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.typed.TypedTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The work of {@link WriteDebezium}, without schema blocks, on other {@link Traffic}, an event at a time. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class WriteUntuned {
    @Param
    public Traffic traffic;

    List<Input> inputs;
    EventWriter writer;
    JsonConverter converter;
    private int next;

    record Input(Supplier<ChangeRecord> change, Struct key, Struct value) {}

    @Setup
    public void setUp() {
        List<Traffic.Item> items = traffic.items();
        Catalog catalog = Traffic.catalogOf(items);
        Settings settings = Settings.of(Map.of("tombstones.on.delete", false));
        EventWriter withSchema = Dialects.named("debezium", settings).writer(catalog);
        writer = Dialects.named("debezium", settings.with("value.converter.schemas.enable", "false"))
                .writer(catalog);
        converter = new JsonConverter();
        converter.configure(Map.of(), false);
        Map<Table, TypedTable<AnyRow>> tables = new HashMap<>();
        inputs = new ArrayList<>();
        for (Traffic.Item item : items) {
            Message message = withSchema.write(item.change()).messages().get(0);
            inputs.add(new Input(
                    WriteDebezium.fromRows(tables.computeIfAbsent(item.table(), AnyRow::of), item.change()),
                    (Struct) converter.toConnectData("bench", message.key()).value(),
                    (Struct) converter.toConnectData("bench", message.value()).value()));
        }
        converter.configure(Map.of("schemas.enable", false), false);
    }

    private Input next() {
        next = (next + 1) % inputs.size();
        return inputs.get(next);
    }

    @Benchmark
    public Object opencdc4j() {
        return writer.write(next().change.get());
    }

    @Benchmark
    public void jsonConverter(Blackhole sink) {
        Input input = next();
        sink.consume(converter.fromConnectData("bench", input.key.schema(), WriteDebezium.built(input.key)));
        sink.consume(converter.fromConnectData("bench", input.value.schema(), WriteDebezium.built(input.value)));
    }
}
