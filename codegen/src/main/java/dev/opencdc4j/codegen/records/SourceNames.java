package dev.opencdc4j.codegen.records;

import dev.opencdc4j.codegen.records.Selection.ChosenTable;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides under which names a table's events arrive. */
final class SourceNames {
    private final Map<String, SortedSet<String>> schemasByTable = new HashMap<>();

    SourceNames(Catalog catalog) {
        for (Table table : catalog.tables()) {
            String schema = table.name().namespace();
            if (schema != null) {
                schemasByTable
                        .computeIfAbsent(table.name().name(), name -> new TreeSet<>())
                        .add(schema);
            }
        }
    }

    /** The table with the {@code schema} and {@code shards} that the user chose, and apart from its namesakes. */
    Table apply(Table table, @Nullable String schema, @Nullable String shards) {
        Table.Builder result = table.toBuilder();
        String home = table.name().namespace();
        if (schema != null && !schema.contains("*")) {
            moved(result, table, schema);
        } else if (schema != null || (home == null && table.schemas().isEmpty())) {
            String regex = exceptNamesakes(table) + Glob.regex(schema == null ? "*" : schema);
            moved(result, table, null);
            if (!regex.equals(".*")) {
                result.schemas(regex);
            }
        }
        if (shards != null) {
            TableName pattern = TableName.parse(shards);
            String within = pattern.schema() != null ? pattern.schema() : schema != null ? schema : home;
            result.pattern((within == null ? "(?:.*\\.)?" : Glob.regex(within) + "\\.") + Glob.regex(pattern.name()));
        }
        return result.build();
    }

    /** Partitions and former names move with their table. */
    private static void moved(Table.Builder result, Table table, @Nullable String schema) {
        String home = table.name().namespace();
        result.schema(schema)
                .aliases(table.aliases().stream()
                        .map(alias ->
                                Objects.equals(alias.namespace(), home) ? TableName.of(schema, alias.name()) : alias)
                        .toList());
    }

    /** A name without a schema would otherwise also match the events of a table of that name that has one. */
    private String exceptNamesakes(Table table) {
        String others = schemasByTable.getOrDefault(table.name().name(), new TreeSet<>()).stream()
                .filter(schema -> !schema.equals(table.name().namespace()))
                .map(Glob::quote)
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
