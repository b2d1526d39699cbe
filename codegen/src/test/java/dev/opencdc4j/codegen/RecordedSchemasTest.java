package dev.opencdc4j.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The SQL behind each recording says the same as the dump that the server wrote afterwards. */
class RecordedSchemasTest {
    private static final Path TESTDATA = Path.of(System.getProperty("testdata"));

    static List<Path> recordings() throws IOException {
        try (Stream<Path> folders = Files.list(TESTDATA.resolve("debezium"))) {
            return folders.filter(folder -> Files.exists(folder.resolve("dump.sql")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void typedSqlAgreesWithTheDump(Path folder) {
        Database database =
                folder.getFileName().toString().startsWith("postgres") ? Database.POSTGRESQL : Database.MARIADB;
        Sources.Result typed =
                Sources.read(List.of(folder.resolve("schema.sql"), folder.resolve("changes.sql")), database);
        Sources.Result dumped = Sources.read(List.of(folder.resolve("dump.sql")), null);

        assertThat(typed.problems()).isEmpty();
        assertThat(dumped.problems()).isEmpty();
        assertThat(dumped.catalog().tables())
                .isNotEmpty()
                .allMatch(table -> table.database().orElseThrow() == database);
        assertThat(facts(typed.catalog())).containsExactlyInAnyOrderElementsOf(facts(dumped.catalog()));
    }

    private static List<String> facts(Catalog catalog) {
        List<String> facts = new ArrayList<>();
        for (Table table : catalog.tables()) {
            String name = table.name().name();
            facts.add(List.of(name, table.key(), table.replicaIdentity(), table.identityColumns())
                    .toString());
            for (Column column : table.columns()) {
                Object value =
                        column.defaultValue() instanceof Default.Expression ? "expression" : column.defaultValue();
                facts.add(List.of(
                                name,
                                table.columns().indexOf(column),
                                column.name(),
                                column.sqlType(),
                                column.type(),
                                column.nullable(),
                                column.generated(),
                                value)
                        .toString());
            }
        }
        return facts;
    }

    @Test
    void readsTheBenchmarkTables() {
        Catalog catalog = Sources.read(List.of(TESTDATA.resolve("bench/schema.sql")), null)
                .require(name -> true);

        assertThat(catalog.tables()).extracting(table -> table.columns().size()).containsExactly(8, 40);
    }
}
