package dev.opencdc4j.cli;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that reads SQL. */
final class DatabaseOption {
    @Option(
            names = "--database",
            paramLabel = "NAME",
            completionCandidates = Ids.class,
            description = "Whose SQL it is, if the SQL does not show it: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Database database;

    Sources.Result read(List<Path> paths) {
        return paths.isEmpty() ? new Sources.Result(Catalog.empty(), List.of(), paths) : Sources.read(paths, database);
    }

    static final class Ids implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Database.values()).map(Database::id).iterator();
        }
    }
}
