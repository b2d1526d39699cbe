package dev.opencdc4j.live.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.kafka.KafkaReader;
import dev.opencdc4j.live.Postgres;
import dev.opencdc4j.live.kafka.tables.Accounts;
import dev.opencdc4j.live.kafka.tables.Articles;
import dev.opencdc4j.live.kafka.tables.Bookings;
import dev.opencdc4j.live.kafka.tables.Drafts;
import dev.opencdc4j.live.kafka.tables.Tables;
import dev.opencdc4j.model.Heartbeat;
import dev.opencdc4j.model.TransactionMarker;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.typed.TypedTable;
import dev.opencdc4j.value.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PostgreSQL, Debezium in a Connect worker with our converter, a broker, and consumers of generated records. */
class ConnectTest {
    private static final int CHANGES = Integer.getInteger("kafka.changes", 100_000);
    private static final int PARTITIONS = 4;

    @TempDir
    static Path folder;

    private static Postgres postgres;
    private static Broker broker;
    private static ConnectWorker worker;

    @BeforeAll
    static void start() throws Exception {
        postgres = Postgres.start();
        broker = new Broker(folder);
        worker = new ConnectWorker(broker, folder);
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable server : new AutoCloseable[] {worker, broker, postgres}) {
            if (server != null) {
                server.close();
            }
        }
    }

    private static void startDebezium(String name, Postgres.Database database, Map<String, String> converters)
            throws Exception {
        Map<String, String> connector = new HashMap<>(database.debeziumProperties());
        connector.putAll(Map.of(
                "topic.prefix",
                name,
                "provide.transaction.metadata",
                "true",
                "heartbeat.interval.ms",
                "500",
                "skipped.operations",
                "none"));
        connector.putAll(
                Map.of("notification.enabled.channels", "sink", "notification.sink.topic.name", name + ".news"));
        worker.start(name, connector, converters);
        awaitStreaming(name, database);
    }

    private static void awaitStreaming(String name, Postgres.Database database) throws Exception {
        await(
                name,
                "Debezium streams",
                () -> !select(
                                database,
                                "pg_replication_slots s JOIN pg_stat_replication r ON r.pid = s.active_pid WHERE slot_name = current_database() AND state IN ('catchup', 'streaming')",
                                row -> true)
                        .isEmpty());
    }

    private static void await(String connector, String what, Callable<Boolean> condition) throws Exception {
        Waiting.until(what, () -> {
            worker.requireSound(connector);
            return condition.call();
        });
    }

    @Test
    void theConsumersRowsAreTheDatabases() throws Exception {
        Postgres.Database database = postgres.createDatabase();
        Map<String, TypedTable<?>> tables = Stream.of(Accounts.TABLE, Articles.TABLE, Bookings.TABLE, Drafts.TABLE)
                .collect(Collectors.toMap(
                        table -> "pg.public." + table.table().name().name(), table -> table));
        broker.createTopics(PARTITIONS, List.copyOf(tables.keySet()));
        Workload workload = new Workload(database);
        workload.run(CHANGES / 50);
        startDebezium("pg", database, Map.of());

        try (Group group = new Group(broker, tables)) {
            group.join();
            Group.Member second = group.join();
            workload.run(CHANGES / 4);
            await("pg", "the second consumer has work", () -> second.sinceCommit > 0);
            workload.run(CHANGES / 4);
            worker.call("POST", "/connectors/pg/restart?includeTasks=true", "");
            workload.addTiers();
            workload.run(CHANGES / 4);
            second.stop();
            workload.run(CHANGES / 4);

            database.execute("INSERT INTO articles VALUES (-1, NULL, 'The end', NULL)");
            await(
                    "pg",
                    "the last change has come",
                    () -> group.get(Articles.TABLE, new Articles.Key(-1)).isPresent());
            // Stopping the task flushes what its producer still holds for other partitions.
            worker.call("PUT", "/connectors/pg/stop", "");
            await("pg", "the task has stopped", () -> worker.status("pg").contains("\"tasks\":[]"));
            await("pg", "the group has caught up", () -> group.repeats() > 0 && group.hasCaughtUp(PARTITIONS));

            assertRows(group, Accounts.TABLE, select(database, "accounts", ConnectTest::account));
            assertRows(group, Articles.TABLE, select(database, "articles", ConnectTest::article));
            assertRows(group, Bookings.TABLE, select(database, "bookings", ConnectTest::booking));
            assertRightOrRefused(
                    group,
                    select(
                            database,
                            "drafts",
                            row -> new Drafts(row.getInt("id"), row.getInt("revision"), row.getString("body"))));
        }
        assertThat(broker.read("pg.news").get(0).value())
                .asString(UTF_8)
                .contains("\"aggregate_type\":\"Initial Snapshot\"");
        KafkaReader reader = KafkaReader.of("opencdc", Catalog.empty(), Settings.none());
        assertThat(broker.read("pg.transaction"))
                .isNotEmpty()
                .flatMap(reader::read)
                .allMatch(TransactionMarker.class::isInstance);
        assertThat(broker.read("__debezium-heartbeat.pg"))
                .isNotEmpty()
                .flatMap(reader::read)
                .allMatch(Heartbeat.class::isInstance);
    }

    private static <R> void assertRows(Group group, TypedTable<R> table, List<R> selected) {
        assertThat(selected)
                .isNotEmpty()
                .allSatisfy(
                        row -> assertThat(group.get(table, table.keyOf(row))).contains(row));
        assertThat(group.size(table)).as(table.toString()).isEqualTo(selected.size());
    }

    private static void assertRightOrRefused(Group group, List<Drafts> selected) {
        int refused = 0;
        for (Drafts draft : selected) {
            try {
                assertThat(group.get(Drafts.TABLE, new Drafts.Key(draft.id()))).contains(draft);
            } catch (OpenCdcException e) {
                assertThat(e).hasMessageContainingAll("drafts", "column body", "REPLICA IDENTITY FULL");
                assertThat(draft.body()).hasSizeGreaterThan(2000);
                refused++;
            }
        }
        assertThat(refused).isPositive();
        assertThat(group.size(Drafts.TABLE)).isEqualTo(selected.size());
    }

    @Test
    void avroGoesThroughASourceAndASinkAndATruncateStopsTheTask() throws Exception {
        Postgres.Database database = postgres.createDatabase();
        new Workload(database).addTiers();
        Path sunk = folder.resolve("sunk.txt");
        Map<String, String> avro = Map.of(
                "opencdc.dialect",
                "typed-avro",
                "opencdc.catalog.file",
                Files.writeString(folder.resolve("catalog.json"), Tables.CATALOG.toJson())
                        .toString());
        broker.createTopics(1, List.of("av.public.accounts"));
        startDebezium("av", database, avro);
        worker.start(
                "sink",
                Map.of("connector.class", "FileStreamSink", "topics", "av.public.accounts", "file", sunk.toString()),
                avro);

        database.execute(
                "INSERT INTO accounts VALUES (7, 19.90, NULL, '2024-03-01 10:15Z', 'x', 1); DELETE FROM accounts");
        await(
                "sink",
                "the sink has written",
                () -> Files.exists(sunk) && Files.readAllLines(sunk).size() == 3);
        List<String> lines = Files.readAllLines(sunk);
        assertThat(lines.get(0))
                .contains(
                        "after=Struct{id=7,balance=19.90,seen_at=2024-03-01T10:15:00.000000Z,notes=x,tier=1}",
                        "table=accounts",
                        "op=c");
        assertThat(lines.get(1)).contains("before=Struct{id=7,", "op=d");
        assertThat(lines.get(2)).isEqualTo("null");

        database.execute("TRUNCATE accounts");
        Waiting.until("the task has failed", () -> worker.status("av").contains("FAILED"));
        assertThat(worker.status("av")).contains("cannot carry this: truncate");
        assertThat(broker.read("av.public.accounts")).hasSize(3);
    }

    private static Accounts account(ResultSet row) throws SQLException {
        return new Accounts(
                row.getLong("id"),
                row.getBigDecimal("balance"),
                row.getObject("score", Integer.class),
                row.getObject("seen_at", OffsetDateTime.class).toInstant(),
                row.getString("notes"),
                row.getShort("tier"));
    }

    private static Articles article(ResultSet row) throws SQLException {
        byte[] cover = row.getBytes("cover");
        return new Articles(
                row.getInt("id"),
                row.getObject("rating", Double.class),
                row.getString("body"),
                cover == null ? null : Bytes.of(cover));
    }

    private static Bookings booking(ResultSet row) throws SQLException {
        return new Bookings(
                row.getShort("room"),
                row.getObject("day", LocalDate.class),
                row.getObject("guest", UUID.class),
                row.getObject("booked_at", LocalDateTime.class));
    }

    private interface RowMapper<R> {
        R map(ResultSet row) throws SQLException;
    }

    private static <R> List<R> select(Postgres.Database database, String from, RowMapper<R> mapper)
            throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM " + from)) {
            List<R> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(mapper.map(result));
            }
            return rows;
        }
    }
}
