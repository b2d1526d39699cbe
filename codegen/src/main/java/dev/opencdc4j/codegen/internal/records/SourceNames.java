package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.codegen.internal.records.Selection.ChosenTable;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides under which names a table's events arrive. */
final class SourceNames {
    private final Map<String, List<TableName>> qualifiedByLowerCaseName;
    private final Predicate<TableName> generated;

    SourceNames(Catalog catalog, Predicate<TableName> generated) {
        this.generated = generated;
        this.qualifiedByLowerCaseName = catalog.tables().stream()
                .map(Table::name)
                .filter(name -> name.namespace() != null)
                .collect(Collectors.groupingBy(SourceNames::lowerCase));
    }

    private static String lowerCase(TableName table) {
        return table.name().toLowerCase(Locale.ROOT);
    }

    /** The table with the {@code schema} and {@code shards} that the user chose, and apart from its namesakes. */
    Table apply(Table table, @Nullable String schema, @Nullable String shards) {
        Table.Builder result = table.toBuilder();
        String home = table.name().namespace();
        if (schema == null) {
            String except = exceptNamesakes(table, table.name(), namesake -> true);
            if (!except.isEmpty()) {
                result.schemas(except + "(?:" + table.schemas().orElse(".*") + ")");
            }
        } else if (schema.contains("*")) {
            // A namesake that was left out is what the pattern is for: one record for every tenant's table.
            Table open = moved(result, table, null).schemas(".*").build();
            result.schemas(exceptNamesakes(open, table.name(), generated) + Glob.regex(schema));
        } else {
            moved(result, table, schema);
        }
        if (shards != null) {
            TableName pattern = TableName.parse(shards);
            String within = pattern.schema() != null ? pattern.schema() : schema != null ? schema : home;
            result.pattern((within == null ? "(?:.*\\.)?" : Glob.regex(within) + "\\.") + Glob.regex(pattern.name()));
        }
        return result.build();
    }

    /** Partitions and former names move with their table. */
    private static Table.Builder moved(Table.Builder result, Table table, @Nullable String schema) {
        String home = table.name().namespace();
        return result.schema(schema)
                .aliases(table.aliases().stream()
                        .map(alias ->
                                Objects.equals(alias.namespace(), home) ? TableName.of(schema, alias.name()) : alias)
                        .toList());
    }

    /** A name without a schema would otherwise also match the events of a table of that name that has one. */
    private String exceptNamesakes(Table table, TableName source, Predicate<TableName> counts) {
        String others = Stream.concat(Stream.of(table.name()), table.aliases().stream())
                .filter(name -> name.namespace() == null)
                .flatMap(name -> qualifiedByLowerCaseName.getOrDefault(lowerCase(name), List.of()).stream())
                .filter(other -> !other.equals(source) && table.matches(other) && counts.test(other))
                .map(other -> Glob.quote(Objects.requireNonNull(other.namespace())))
                .distinct()
                .sorted()
                .collect(Collectors.joining("|"));
        boolean ignoresCase = table.database()
                .filter(database -> database != Database.POSTGRESQL)
                .isPresent();
        return others.isEmpty() ? "" : "(?!(?" + (ignoresCase ? "iu" : "") + ":" + others + ")$)";
    }

    static void requireDistinct(List<ChosenTable> tables, Findings findings) {
        Map<TableName, TableName> sources = new HashMap<>();
        for (ChosenTable each : tables) {
            TableName other = sources.putIfAbsent(each.table().name(), each.source());
            if (other != null) {
                findings.mistakes.add("tables: with the schema chosen, both " + other + " and " + each.source()
                        + " would be " + each.table().name() + "; choose it for one of them, or exclude the other");
            }
        }
    }
}
