package dev.opencdc4j.conformance.connector;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.TableName;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A correct connector that needs no server: it compares the tables of an H2 database after each statement. */
class TableDiffer implements ConnectorUnderTest<Integer> {
    /** H2 lacks their types and functions. */
    static final Set<Scenario> BEYOND_H2 = Set.of(Scenario.VALUES, Scenario.LARGE_VALUES);

    private final List<ChangeRecord> log = new ArrayList<>();
    private final List<ChangeRecord> uncommitted = new ArrayList<>();
    private Map<String, List<StructuredData>> tables = Map.of();
    private Connection connection;
    private boolean inTransaction;
    private boolean capturing;
    private int next;

    @Override
    public Database database() {
        return Database.MYSQL;
    }

    @Override
    public String dialect() {
        return "opencdc";
    }

    @Override
    public void reset() throws SQLException {
        connection = DriverManager.getConnection("jdbc:h2:mem:;MODE=MySQL;DATABASE_TO_LOWER=TRUE");
        tables = Map.of();
        log.clear();
        capturing = false;
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
        Map<String, List<StructuredData>> before = tables;
        tables = read();
        if (capturing && !sql.startsWith("ALTER")) {
            tables.forEach((table, rows) -> compare(table, before.getOrDefault(table, List.of()), rows));
        }
        inTransaction = sql.equals("BEGIN") || (inTransaction && !sql.equals("COMMIT") && !sql.equals("ROLLBACK"));
        if (sql.equals("ROLLBACK")) {
            uncommitted.clear();
        } else if (!inTransaction) {
            commit();
        }
    }

    private Map<String, List<StructuredData>> read() throws SQLException {
        Map<String, List<StructuredData>> all = new TreeMap<>();
        for (StructuredData table :
                select("SELECT table_name FROM information_schema.tables WHERE table_schema = 'public'")) {
            String name = (String) table.get("table_name");
            all.put(name, select("SELECT * FROM " + name));
        }
        return all;
    }

    private List<StructuredData> select(String sql) throws SQLException {
        List<StructuredData> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                StructuredData.Builder row = StructuredData.builder();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.put(result.getMetaData().getColumnLabel(i), result.getObject(i));
                }
                rows.add(row.build());
            }
        }
        return rows;
    }

    private void compare(String table, List<StructuredData> before, List<StructuredData> after) {
        List<StructuredData> gone = new ArrayList<>(before);
        List<StructuredData> come = new ArrayList<>(after);
        come.removeIf(gone::remove);
        for (StructuredData old : gone) {
            StructuredData row = come.stream()
                    .filter(each ->
                            keyOf(table, old) != null && keyOf(table, old).equals(keyOf(table, each)))
                    .findFirst()
                    .orElse(null);
            come.remove(row);
            add(row == null ? Operation.DELETE : Operation.UPDATE, table, old, row);
        }
        come.forEach(row -> add(Operation.CREATE, table, null, row));
    }

    private static StructuredData keyOf(String table, StructuredData row) {
        List<String> key = switch (table) {
            case "visits" -> List.of();
            case "stock" -> List.of("sku");
            case "order_lines" -> List.of("order_id", "line_no");
            default -> List.of("id");
        };
        return key.isEmpty() ? null : StructuredData.of(key.stream().collect(Collectors.toMap(name -> name, row::get)));
    }

    private void add(Operation operation, String table, StructuredData before, StructuredData after) {
        int number = log.size() + uncommitted.size();
        Metadata metadata = Metadata.builder()
                .table(TableName.of(table))
                .log(hasLog() ? LogPosition.ofLsn(operation == Operation.SNAPSHOT ? 1 : 2L + number) : null)
                .build();
        uncommitted.add(new ChangeRecord(
                Position.of("at " + number),
                operation,
                metadata,
                keyOf(table, after == null ? before : after),
                Change.of(before, after)));
    }

    private void commit() {
        log.addAll(uncommitted);
        uncommitted.clear();
    }

    /** Whether its records have log coordinates besides their position. */
    boolean hasLog() {
        return true;
    }

    @Override
    public void start(Integer position) {
        if (position == null && !limits().contains(Limit.NO_SNAPSHOT)) {
            tables.forEach((table, rows) -> rows.forEach(row -> add(Operation.SNAPSHOT, table, null, row)));
            commit();
        }
        capturing = true;
        next = position == null ? 0 : position + 1;
    }

    @Override
    public List<Delivery<Integer>> poll() {
        List<Delivery<Integer>> deliveries = new ArrayList<>();
        List<ChangeRecord> batch = new ArrayList<>(log.subList(next, log.size()));
        // The last of a batch is the kit's mark, which a fault leaves alone so that no test need wait.
        ChangeRecord last = batch.isEmpty() ? null : batch.remove(batch.size() - 1);
        for (ChangeRecord record :
                Stream.concat(spoil(batch).stream(), Stream.ofNullable(last)).toList()) {
            deliveries.add(new Delivery<>(Message.of(encode(record)), next + deliveries.size()));
        }
        next = log.size();
        return deliveries;
    }

    List<ChangeRecord> spoil(List<ChangeRecord> batch) {
        return batch;
    }

    byte[] encode(ChangeRecord record) {
        return record.toJson();
    }

    @Override
    public void stop() {}
}
