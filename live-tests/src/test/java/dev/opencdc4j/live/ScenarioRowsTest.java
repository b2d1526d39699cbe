package dev.opencdc4j.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.conformance.connector.Scenario;
import dev.opencdc4j.table.Database;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rows that the PostgreSQL scenarios expect are those that PostgreSQL has after their SQL. */
class ScenarioRowsTest {
    private static Postgres postgres;

    @BeforeAll
    static void startPostgres() {
        postgres = Postgres.start();
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @ParameterizedTest
    @EnumSource(Scenario.class)
    void postgresHasTheExpectedRows(Scenario scenario) throws SQLException {
        Map<String, String> files = scenario.files(Database.POSTGRESQL);
        try (Connection session = postgres.createDatabase().connect();
                Statement statement = session.createStatement()) {
            for (String file : files.keySet()) {
                for (String sql :
                        file.endsWith(".sql") ? scenario.statements(Database.POSTGRESQL, file) : List.<String>of()) {
                    statement.execute(sql);
                }
            }
            List<String> tables = select(statement, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
            assertThat(files.keySet())
                    .filteredOn(file -> file.startsWith("truth/"))
                    .containsExactlyInAnyOrderElementsOf(tables.stream()
                            .map(table -> "truth/" + table + ".jsonl")
                            .toList());
            for (String table : tables) {
                assertThat(expected(session, table, files.get("truth/" + table + ".jsonl")))
                        .containsExactlyInAnyOrderElementsOf(select(statement, "SELECT t::text FROM " + table + " t"));
            }
        }
    }

    /** The server itself reads the expected text as values of its columns, and prints them as it prints its rows. */
    private static List<String> expected(Connection session, String table, String lines) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = session.createStatement()) {
            String cells = select(statement, """
                    SELECT string_agg(format(CASE
                        WHEN atttypid = 'bytea'::regtype THEN 'decode(j->>%1$L, ''base64'')'
                        WHEN attndims > 0 THEN '(json_populate_record(NULL::' || attrelid::regclass
                            || ', json_build_object(%1$L, j->%1$L))).%1$I'
                        ELSE '(j->>%1$L)::%2$s' END, attname, atttypid::regtype), ', ' ORDER BY attnum)
                    FROM pg_attribute WHERE attnum > 0 AND NOT attisdropped AND attrelid = '""" + table + "'::regclass").get(0);
            for (String line : lines.lines().toList()) {
                rows.addAll(select(
                        statement, "SELECT ROW(" + cells + ")::text FROM (SELECT $row$" + line + "$row$::json) r (j)"));
            }
        }
        return rows;
    }

    private static List<String> select(Statement statement, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                values.add(result.getString(1));
            }
        }
        return values;
    }
}
