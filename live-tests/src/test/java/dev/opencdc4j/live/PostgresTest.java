package dev.opencdc4j.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class PostgresTest {
    @Test
    void decodesItsLogAndLeavesNothingBehind() throws Exception {
        Path data;
        long server;
        try (Postgres postgres = Postgres.start();
                Connection connection = postgres.createDatabase().connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("""
                        SELECT current_setting('wal_level'), current_setting('data_directory'),
                               split_part(pg_read_file('postmaster.pid'), E'\\n', 1)::bigint""")) {
            row.next();
            assertThat(row.getString(1)).isEqualTo("logical");
            data = Path.of(row.getString(2));
            server = row.getLong(3);
        }
        assertThat(data.getParent()).doesNotExist();
        assertThat(ProcessHandle.of(server).flatMap(process -> process.info().command()))
                .isEmpty();
    }
}
