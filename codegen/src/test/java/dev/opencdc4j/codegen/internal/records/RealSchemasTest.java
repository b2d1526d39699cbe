package dev.opencdc4j.codegen.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real schemas compile, and their generated catalogs say what their SQL does. */
class RealSchemasTest {
    static List<Path> publicSchemas() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of(System.getProperty("public.data"), "ddl"))) {
            return folders.filter(folder -> Files.exists(folder.resolve("columns.tsv")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres-types", "postgres-identity", "mariadb-types"})
    void recordedSchema(String name) {
        assertCompiles(
                Path.of(System.getProperty("testdata"), "debezium", name, "schema.sql"),
                name.startsWith("postgres") ? Database.POSTGRESQL : Database.MARIADB);
    }

    @Tag("public-data")
    @ParameterizedTest
    @MethodSource("publicSchemas")
    void publicSchema(Path folder) {
        assertCompiles(
                folder, folder.getFileName().toString().contains("-pg") ? Database.POSTGRESQL : Database.MARIADB);
    }

    private static void assertCompiles(Path source, Database database) {
        Catalog catalog = Sources.read(List.of(source), database).catalog();
        assertThat(Compiled.of(catalog).catalog().tables().stream().map(Catalogs::withoutComments))
                .isNotEmpty()
                .containsExactlyElementsOf(catalog.tables().stream()
                        .filter(table -> table.partitionOf().isEmpty())
                        .map(Catalogs::withoutComments)
                        .toList());
    }
}
