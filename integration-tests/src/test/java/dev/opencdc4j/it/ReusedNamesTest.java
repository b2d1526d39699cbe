package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.typed.Replica;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An event is never read by a name that meant another column when it was written. */
class ReusedNamesTest {
    private static final String TABLE = "CREATE TABLE t (id int PRIMARY KEY, a text, b text);";
    private static final String SWAP =
            "ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME b TO a; ALTER TABLE t RENAME x TO b;";
    private static final String OLD_ROW = "{\"id\":1,\"a\":\"A\",\"b\":\"B\"}";

    @TempDir
    Path folder;

    private Catalog catalog(String... sources) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String text : sources) {
            files.add(
                    Files.writeString(folder.resolve(files.size() + (text.startsWith("{") ? ".json" : ".sql")), text));
        }
        return Sources.read(files, Database.POSTGRESQL).require(any -> true);
    }

    private static String replay(Catalog catalog, Settings settings, String row) {
        String event = "{\"op\":\"c\",\"after\":" + row + ",\"source\":{\"connector\":\"postgresql\",\"table\":\"t\"}}";
        Replica<StructuredData> replica = Replica.of(catalog.tables().get(0));
        Dialects.named("debezium", settings)
                .reader(catalog)
                .read(Message.of(event.getBytes(UTF_8)))
                .forEach(replica::apply);
        return replica.rows().toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SWAP,
                "ALTER TABLE t DROP a; ALTER TABLE t ADD a text",
                "ALTER TABLE t DROP a, ADD a text",
                "ALTER TABLE t RENAME a TO c; ALTER TABLE t ADD a text",
                "ALTER TABLE t RENAME a TO c; ALTER TABLE t ADD a text; ALTER TABLE t DROP a",
                "ALTER TABLE t ADD c text; ALTER TABLE t DROP a; ALTER TABLE t RENAME c TO a"
            })
    void anEventThatMayBeOlderIsRefused(String migration) throws IOException {
        // The history also survives a catalog JSON, before the migration or after it.
        for (Catalog catalog : List.of(
                catalog(TABLE, migration),
                catalog(catalog(TABLE).toJson(), migration),
                catalog(catalog(TABLE, migration).toJson()))) {
            assertThatThrownBy(() -> replay(catalog, Settings.none(), OLD_ROW))
                    .hasMessageContainingAll(
                            "table t, column a", "gave this name to another column", Settings.CURRENT_TYPES);
        }
    }

    @Test
    void theUserMaySayThatNoEventIsOlder() throws IOException {
        assertThat(replay(catalog(TABLE, SWAP), Settings.none().with(Settings.CURRENT_TYPES, "true"), OLD_ROW))
                .isEqualTo("[{id=1, b=B, a=A}]");
    }

    @Test
    void aColumnThatWasAddedLaterShowsThatAnEventIsNewer() throws IOException {
        Catalog catalog = catalog(TABLE, "ALTER TABLE t ADD early int;", SWAP, "ALTER TABLE t ADD late int;");

        assertThat(replay(catalog, Settings.none(), OLD_ROW.replace("}", ",\"early\":1,\"late\":null}")))
                .isEqualTo("[{id=1, b=B, a=A, early=1, late=null}]");
        assertThatThrownBy(() -> replay(catalog, Settings.none(), OLD_ROW.replace("}", ",\"early\":1}")))
                .hasMessageContaining("gave this name to another column");
    }

    @Test
    void aNameThatReturnsToItsColumnIsNoTrouble() throws IOException {
        assertThat(replay(
                        catalog(TABLE, "ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME x TO a;"),
                        Settings.none(),
                        OLD_ROW))
                .isEqualTo("[{id=1, a=A, b=B}]");
    }
}
