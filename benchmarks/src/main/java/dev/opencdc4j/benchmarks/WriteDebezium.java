package dev.opencdc4j.benchmarks;

import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.typed.RowChange;
import dev.opencdc4j.typed.TypedTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Rows to Debezium JSON, key and value, with the recorded source block. Ours starts from typed rows. Kafka's
 * converter starts from values that are encoded already, and has only to put them in its structs.
 */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class WriteDebezium {
    @Param
    public Workload workload;

    @Param({"true", "false"})
    public boolean withSchema;

    List<Supplier<ChangeRecord>> changes;
    EventWriter writer;
    List<Structs> structs;
    JsonConverter converter;

    record Structs(Struct key, SchemaAndValue value) {}

    @Setup
    public void setUp() {
        changes = workload.events().stream()
                .map(event -> fromRows(workload.table(), event))
                .toList();
        Settings settings =
                Settings.of(Map.of("value.converter.schemas.enable", withSchema, "tombstones.on.delete", false));
        writer = Dialects.named("debezium", settings).writer(Tables.CATALOG);

        converter = new JsonConverter();
        converter.configure(Map.of(), false);
        Schema key = SchemaBuilder.struct()
                .name("bench.public." + workload.table() + ".Key")
                .field("id", SchemaBuilder.int64().build())
                .build();
        structs = Arrays.stream(workload.values(true))
                .map(bytes -> converter.toConnectData("bench", bytes))
                .map(value -> new Structs(new Struct(key).put("id", id((Struct) value.value())), value))
                .toList();
        converter.configure(Map.of("schemas.enable", withSchema), false);
    }

    private static Object id(Struct envelope) {
        return envelope.getStruct(envelope.get("after") == null ? "before" : "after")
                .get("id");
    }

    /** Builds the record of a recorded change anew each time, from its typed rows. */
    public static <R> Supplier<ChangeRecord> fromRows(TypedTable<R> table, Event event) {
        RowChange<R> change = table.changeOf(event).orElseThrow();
        R before = change.before().or(change::after).orElseThrow();
        R after = change.after().orElse(before);
        Metadata metadata = event.metadata().toBuilder().build();
        return switch (change.operation()) {
            case UPDATE -> () -> table.update(before, after).record().withMetadata(metadata);
            case DELETE -> () -> table.delete(before).record().withMetadata(metadata);
            default -> () -> table.create(after).record().withMetadata(metadata);
        };
    }

    @Benchmark
    public void opencdc4j(Blackhole sink) {
        for (Supplier<ChangeRecord> change : changes) {
            sink.consume(writer.write(change.get()));
        }
    }

    @Benchmark
    public void jsonConverter(Blackhole sink) {
        for (Structs each : structs) {
            sink.consume(converter.fromConnectData("bench", each.key.schema(), built(each.key)));
            sink.consume(converter.fromConnectData("bench", each.value.schema(), built((Struct) each.value.value())));
        }
    }

    /** Less than a producer has to do: the structs are there already. */
    @Benchmark
    public void converterOnStructs(Blackhole sink) {
        for (Structs each : structs) {
            sink.consume(converter.fromConnectData("bench", each.key.schema(), each.key));
            sink.consume(converter.fromConnectData("bench", each.value.schema(), each.value.value()));
        }
    }

    static Struct built(Struct values) {
        Struct struct = new Struct(values.schema());
        for (Field field : values.schema().fields()) {
            Object value = values.get(field);
            struct.put(field, value instanceof Struct nested ? built(nested) : value);
        }
        return struct;
    }
}
