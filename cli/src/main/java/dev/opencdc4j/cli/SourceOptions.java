package dev.opencdc4j.cli;

import dev.opencdc4j.codegen.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The options of the commands whose input is SQL. */
final class SourceOptions {
    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description =
                    "SQL files, migration folders, catalog JSON, or Debezium's .avsc files and captured events; applied in order.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    DatabaseOption database = new DatabaseOption();

    Sources.Result read() {
        return database.read(paths);
    }
}
