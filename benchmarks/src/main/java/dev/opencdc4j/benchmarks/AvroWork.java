package dev.opencdc4j.benchmarks;

import dev.opencdc4j.avro.GenericRecords;
import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.ChangeRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A workload as Debezium's Avro with Confluent's prefix, and the contenders that read and write it. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class AvroWork {
    static final int PREFIX = 5;

    @Param
    public Workload workload;

    List<Supplier<ChangeRecord>> changes;
    List<Message> messages;
    EventReader reader;
    EventWriter writer;
    Peer logicalTypes;
    Peer customCoders;
    private Path folder;

    /** Avro's generated classes, and the messages' keys and values as objects of them. */
    record Peer(SpecificClasses keys, SpecificClasses values, List<Object> keyObjects, List<Object> valueObjects) {}

    @Setup
    public void setUp() throws IOException, ReflectiveOperationException {
        folder = Files.createTempDirectory("opencdc-avro");
        Settings settings = Settings.of(
                Map.of("opencdc.avro.schemas", folder, "auto.register.schemas", true, "tombstones.on.delete", false));
        Dialect dialect = Dialects.named("debezium-avro", settings);
        reader = dialect.reader(Tables.CATALOG);
        writer = dialect.writer(Tables.CATALOG);
        changes = workload.events().stream()
                .map(event -> WriteDebezium.fromRows(workload.table(), event))
                .toList();
        messages = changes.stream()
                .map(change -> writer.write(change.get()).messages().get(0))
                .toList();
        GenericRecords generic = GenericRecords.of(settings);
        Schema key = generic.keyOf(messages.get(0)).orElseThrow().getSchema();
        Schema value = generic.valuesOf(messages.get(0)).get(0).getSchema();
        logicalTypes = peer(key, value, true);
        customCoders = peer(key, value, false);
    }

    private Peer peer(Schema key, Schema value, boolean logical) throws IOException, ReflectiveOperationException {
        Peer peer = new Peer(
                new SpecificClasses(key, logical, folder),
                new SpecificClasses(value, logical, folder),
                new ArrayList<>(),
                new ArrayList<>());
        for (Message message : messages) {
            peer.keyObjects.add(peer.keys.read(Objects.requireNonNull(message.key())));
            peer.valueObjects.add(peer.values.read(Objects.requireNonNull(message.value())));
        }
        return peer;
    }

    @TearDown
    public void tearDown() throws IOException {
        Processes.deleteAll(folder);
    }
}
