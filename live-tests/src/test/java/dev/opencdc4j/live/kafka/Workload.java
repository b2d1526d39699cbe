package dev.opencdc4j.live.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.live.Postgres;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Random inserts, updates, key changes and deletes of one row each. Keys are few, so they come back. */
final class Workload {
    private static final int KEYS = 1500;
    private static final int PER_TRANSACTION = 50;

    private final Random random = new Random(8);
    private final Postgres.Database database;
    private final List<Target> targets = List.of(
            new Target("accounts", true, key -> Map.of("id", "" + key), this::account),
            new Target("articles", false, key -> Map.of("id", "" + key), this::article),
            new Target(
                    "bookings",
                    true,
                    key -> Map.of("room", "" + key % 30, "day", "date '1969-12-10' + " + key / 30),
                    this::booking),
            new Target(
                    "drafts",
                    true,
                    key -> Map.of("id", "" + key),
                    () -> Map.of("revision", "" + random.nextInt(), "body", text())));
    private boolean hasTiers;

    private record Target(
            String table,
            boolean changesKeys,
            IntFunction<Map<String, String>> key,
            Supplier<Map<String, String>> values,
            BitSet taken) {
        Target(
                String table,
                boolean changesKeys,
                IntFunction<Map<String, String>> key,
                Supplier<Map<String, String>> values) {
            this(table, changesKeys, key, values, new BitSet());
        }
    }

    Workload(Postgres.Database database) throws IOException {
        this.database = database;
        migrate("V1__tables.sql");
    }

    void addTiers() throws IOException {
        migrate("V2__tiers.sql");
        hasTiers = true;
    }

    private void migrate(String file) throws IOException {
        database.execute(Files.readString(Path.of("src/test/opencdc/kafka", file)));
    }

    void run(int changes) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            for (int done = 1; done <= changes; done++) {
                statement.addBatch(change(targets.get(random.nextInt(targets.size()))));
                if (done % PER_TRANSACTION == 0 || done == changes) {
                    assertThat(statement.executeBatch()).containsOnly(1);
                    connection.commit();
                }
            }
        }
    }

    private String change(Target target) {
        int key = random.nextInt(KEYS);
        Map<String, String> values = new TreeMap<>(target.values.get());
        if (!target.taken.get(key)) {
            target.taken.set(key);
            values.putAll(target.key.apply(key));
            return "INSERT INTO " + target.table + " (" + String.join(", ", values.keySet()) + ") VALUES ("
                    + String.join(", ", values.values()) + ")";
        }
        String where = " WHERE " + equations(target.key.apply(key), " AND ");
        int kind = random.nextInt(10);
        if (kind < 2) {
            target.taken.clear(key);
            return "DELETE FROM " + target.table + where;
        }
        // One column, so that the others' TOAST values are not sent.
        values.keySet().retainAll(Set.of(List.copyOf(values.keySet()).get(random.nextInt(values.size()))));
        if (kind < 4 && target.changesKeys) {
            int free = target.taken.nextClearBit(random.nextInt(KEYS));
            target.taken.clear(key);
            target.taken.set(free);
            values.putAll(target.key.apply(free));
        }
        return "UPDATE " + target.table + " SET " + equations(values, ", ") + where;
    }

    private static String equations(Map<String, String> values, String between) {
        return values.entrySet().stream()
                .map(value -> value.getKey() + " = " + value.getValue())
                .collect(Collectors.joining(between));
    }

    private Map<String, String> account() {
        Map<String, String> values = new HashMap<>(Map.of(
                "balance",
                        BigDecimal.valueOf(random.nextLong() % 100_000_000_000_000L, 2)
                                .toPlainString(),
                "score", orNull("" + random.nextInt()),
                "seen_at", moment() + "::timestamptz",
                "notes", orNull(text())));
        if (hasTiers) {
            values.put("tier", "" + random.nextInt(10));
        }
        return values;
    }

    private Map<String, String> article() {
        Object rating = List.of("NaN", "-Infinity", "-0", random.nextGaussian(), random.nextDouble())
                .get(random.nextInt(5));
        return Map.of(
                "rating",
                orNull("'" + rating + "'"),
                "body",
                text(),
                "cover",
                orNull("convert_to(" + text() + ", 'UTF8')"));
    }

    private Map<String, String> booking() {
        return Map.of("guest", "'" + new UUID(random.nextLong(), random.nextLong()) + "'", "booked_at", moment());
    }

    /** One in three is long enough to be stored out of line. */
    private String text() {
        return "repeat('é\"" + Long.toHexString(random.nextLong() | Long.MIN_VALUE) + "', "
                + (random.nextInt(3) == 0 ? 120 : 1) + ")";
    }

    private String moment() {
        return "'" + Instant.ofEpochSecond(random.nextInt(), 1000L * random.nextInt(1_000_000)) + "'";
    }

    private String orNull(String value) {
        return random.nextInt(4) == 0 ? "NULL" : value;
    }
}
