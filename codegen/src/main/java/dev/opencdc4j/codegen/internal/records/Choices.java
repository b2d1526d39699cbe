package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.dialect.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to generate. Tables are named as <i>table</i> or <i>schema.table</i>, columns as <i>column</i>,
 * <i>table.column</i> or <i>schema.table.column</i>, and {@code *} stands for any characters within one part. A
 * pattern that matches nothing is an error.
 *
 * @param packageName the package of the generated classes
 * @param tableFilter the tables that get a record
 * @param columnFilter the columns of the records; its includes narrow only the tables in which they match
 * @param keepUnstreamed columns to keep although the log never carries them
 * @param tables choices for some tables; of several that match, the last to say something counts
 * @param columns choices for some columns, likewise
 * @param connector the Debezium connector's settings, which tell the columns that it sends
 */
public record Choices(
        String packageName,
        Filter tableFilter,
        Filter columnFilter,
        List<String> keepUnstreamed,
        List<ForTable> tables,
        List<ForColumn> columns,
        Settings connector) {
    public Choices {
        keepUnstreamed = List.copyOf(keepUnstreamed);
        tables = List.copyOf(tables);
        columns = List.copyOf(columns);
    }

    /** Every table, with the usual names and types. */
    public static Choices of(String packageName) {
        return new Choices(packageName, Filter.ALL, Filter.ALL, List.of(), List.of(), List.of(), Settings.none());
    }

    /**
     * What matches one of the includes, if there are any, and none of the excludes.
     *
     * @param includes patterns
     * @param excludes patterns
     */
    public record Filter(List<String> includes, List<String> excludes) {
        public static final Filter ALL = new Filter(List.of(), List.of());

        public Filter {
            includes = List.copyOf(includes);
            excludes = List.copyOf(excludes);
        }
    }

    /**
     * Choices for tables; null leaves a matter as it is.
     *
     * @param name a pattern for the tables
     * @param className the name of the record
     * @param schema the schema that the events name, or a pattern for several whose rows are kept apart
     * @param shards a pattern for further tables whose rows are this table's
     */
    public record ForTable(
            String name,
            @Nullable String className,
            @Nullable String schema,
            @Nullable String shards) {}

    /**
     * Choices for columns; null leaves a matter as it is.
     *
     * @param name a pattern for the columns
     * @param accessor the name of the record's component
     * @param javaType the component's type or, for an array, its elements'
     * @param converter a class that implements {@link dev.opencdc4j.typed.Converter} for {@code javaType}
     */
    public record ForColumn(
            String name,
            @Nullable String accessor,
            @Nullable String javaType,
            @Nullable String converter) {}
}
