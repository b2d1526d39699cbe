package dev.opencdc4j.live;

import dev.opencdc4j.conformance.KnownFailures;
import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.connector.ConnectorTests;
import dev.opencdc4j.conformance.connector.Delivery;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.table.Database;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Embedded Debezium on a real PostgreSQL, in the connector scenarios. A record is its own position. */
class DebeziumConformsTest implements ConnectorTests<SourceRecord> {
    private static final String NAME = "scenario";
    private static Postgres postgres;

    private final JsonConverter converter = new JsonConverter();
    private final BlockingQueue<SourceRecord> records = new LinkedBlockingQueue<>();

    @TempDir
    Path folder;

    private Postgres.Database database;
    private Connection session;
    private DebeziumEngine<RecordChangeEvent<SourceRecord>> engine;
    private CompletableFuture<Void> ended;

    DebeziumConformsTest() {
        converter.configure(Map.of("schemas.enable", "false"), false);
    }

    @BeforeAll
    static void startPostgres() {
        postgres = Postgres.start();
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @Override
    public Database database() {
        return Database.POSTGRESQL;
    }

    @Override
    public String dialect() {
        return "debezium";
    }

    @Override
    public KnownFailures knownFailures() {
        return KnownFailures.parse("""
                # It takes a new snapshot and follows the log from there, so it never tells of the deletes before that.
                delete-in-snapshot/CONNECTOR-2
                delete-in-snapshot/STREAM-13
                """);
    }

    @Override
    public Level level() {
        return Level.SHOULD;
    }

    @Override
    public void reset() throws SQLException {
        database = postgres.createDatabase();
        session = database.connect();
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = session.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void start(SourceRecord position) throws IOException {
        Properties properties = new Properties();
        properties.putAll(database.debeziumProperties());
        properties.putAll(Map.of(
                "name", NAME,
                "topic.prefix", "pg",
                "offset.storage.file.filename", offsetsAt(position).toString(),
                "skipped.operations", "none",
                "provide.transaction.metadata", "true",
                "poll.interval.ms", "20"));
        CompletableFuture<Void> end = new CompletableFuture<>();
        ended = end;
        engine = DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
                .using(properties)
                .using((success, message, failure) -> {
                    if (success) {
                        end.complete(null);
                    } else {
                        end.completeExceptionally(new IllegalStateException(message, failure));
                    }
                })
                .notifying((batch, committer) -> batch.forEach(event -> records.add(event.record())))
                .build();
        new Thread(engine, "debezium").start();
    }

    /** The file of Kafka Connect's {@code FileOffsetBackingStore}, had this record been the last to be committed. */
    private Path offsetsAt(SourceRecord position) throws IOException {
        @SuppressWarnings("ArrayAsKeyOfSetOrMap") // The format of that file.
        Map<byte[], byte[]> offsets = new HashMap<>();
        if (position != null) {
            offsets.put(
                    converter.fromConnectData("", null, List.of(NAME, position.sourcePartition())),
                    converter.fromConnectData("", null, position.sourceOffset()));
        }
        Path file = folder.resolve("offsets");
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
            out.writeObject(offsets);
        }
        return file;
    }

    @Override
    public List<Delivery<SourceRecord>> poll() {
        ended.getNow(null); // Throws if the engine has failed.
        List<SourceRecord> batch = new ArrayList<>();
        records.drainTo(batch);
        return batch.stream()
                .map(record -> new Delivery<>(message(record), record))
                .toList();
    }

    private Message message(SourceRecord record) {
        return Message.of(
                        converter.fromConnectData(record.topic(), record.keySchema(), record.key()),
                        converter.fromConnectData(record.topic(), record.valueSchema(), record.value()))
                .withTopic(record.topic());
    }

    @Override
    public void stop() throws IOException {
        if (!ended.isDone()) {
            engine.close();
            ended.join();
        }
        records.clear();
    }
}
