package dev.opencdc4j.cli;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.codegen.internal.records.TableSchemas;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "schema",
        header = "Prints the JSON Schema or Avro schema of a dialect, or of one table in it.",
        footer = {
            "  opencdc schema debezium",
            "  opencdc schema debezium --tables schema.sql --table orders --connector defaults",
            "  opencdc schema debezium --key --tables schema.sql --table orders --connector defaults"
        })
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class SchemaCommand implements Callable<Integer> {
    @ParentCommand
    Main main;

    @Parameters(
            paramLabel = "DIALECT",
            completionCandidates = Names.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String dialect;

    @Option(names = "--key", description = "The schema of the messages' keys, not of their values.")
    boolean key;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "The table, as name or schema.name; needed if --tables has several.")
    @Nullable
    String table;

    @Mixin
    CatalogOptions options;

    @Override
    public Integer call() {
        Settings settings = options.settings();
        TableSchemas schemas = TableSchemas.of(dialect);
        Optional<String> general =
                table == null && options.tables.isEmpty() ? schemas.ofAnyTable(key) : Optional.empty();
        main.stdio.print(general.or(() -> key
                        ? schemas.key(chosenTable(), settings)
                        : Optional.of(schemas.value(chosenTable(), settings)))
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS, "these messages have no key in " + (schemas.isAvro() ? "Avro" : "JSON"))));
        return Exit.FINE;
    }

    private Table chosenTable() {
        if (options.tables.isEmpty()) {
            throw new OpenCdcException(Kind.SETTINGS, "the schema of a table needs its SQL; give it with --tables");
        }
        Sources.Result sources = options.read();
        TablesInUse inUse = new TablesInUse(sources, main.stdio);
        List<Table> all = sources.catalog().tables();
        TableName name = table != null
                ? TableName.parse(table)
                : all.size() == 1 ? all.get(0).name() : null;
        if (name != null) {
            inUse.add(name);
        }
        Table found = Optional.ofNullable(name)
                .flatMap(sources.catalog()::find)
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS,
                        (table == null ? "name a table with --table" : "there is no table " + table) + "; --tables has "
                                + (all.isEmpty()
                                        ? "none"
                                        : Words.list(all.stream()
                                                .map(each -> each.name().toString())
                                                .toList()))));
        // The connector's column filters name the schema, which the SQL may leave open.
        return name == null || name.schema() == null || found.name().namespace() != null
                ? found
                : found.toBuilder().schema(name.schema()).build();
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return TableSchemas.dialects().iterator();
        }
    }
}
