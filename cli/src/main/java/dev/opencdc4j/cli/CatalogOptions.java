package dev.opencdc4j.cli;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what the tables are, and how a connector encodes them. */
final class CatalogOptions {
    @Option(
            names = "--tables",
            paramLabel = "PATH",
            description =
                    "A SQL file, migration folder, catalog JSON, .avsc or captured events. Repeatable; applied in order.")
    List<Path> tables = new ArrayList<>();

    @Mixin
    DatabaseOption database = new DatabaseOption();

    @Option(
            names = "--connector",
            paramLabel = "FILE|defaults",
            description = "The connector's properties or JSON, or 'defaults' if it keeps its default encodings.")
    @Nullable
    Path connector;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A connector's setting or one of ours, such as a limit. Repeatable; overrides --connector.")
    Map<String, String> overrides = new LinkedHashMap<>();

    Sources.Result read() {
        return database.read(tables);
    }

    Settings settings() {
        return (connector == null ? Settings.none() : EventOptions.ofConnector(connector)).with(overrides);
    }
}
