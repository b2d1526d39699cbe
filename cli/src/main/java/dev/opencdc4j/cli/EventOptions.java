package dev.opencdc4j.cli;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of every command that reads events. */
final class EventOptions {
    private static final String DEFAULTS = "defaults";

    @Option(
            names = "--from",
            paramLabel = "DIALECT",
            completionCandidates = DialectNames.class,
            description = "The dialect of the events; needed only when they do not show it.")
    @Nullable
    String from;

    @Mixin
    CatalogOptions catalog = new CatalogOptions();

    @Option(names = "--table", paramLabel = "NAME", description = "The table of events that name none.")
    @Nullable
    String table;

    @Option(names = "--bare", description = "Take each JSON value as a message's value, even if it looks like kcat's.")
    boolean bare;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "JSON values, 'kcat -J' messages or Avro containers, plain or gzipped; '-' is standard input.")
    List<Path> files = new ArrayList<>();

    /** The source's settings. */
    Settings settings() {
        Settings settings = catalog.settings();
        return table == null ? settings : settings.withTable(table);
    }

    static Settings ofConnector(Path file) {
        return file.toString().equals(DEFAULTS) ? Settings.connectorDefaults() : Settings.connectorFile(file);
    }

    /** For help and shell completion. */
    static final class DialectNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Dialects.names().iterator();
        }
    }
}
