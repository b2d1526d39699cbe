package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.connector.ColumnFilter;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which columns a Debezium connector sends. A record with any other could never be built from its events. */
final class Streaming {
    private static final Pattern PLAIN_SCHEMA = Pattern.compile("\\^?(\\w+)(?:\\\\?\\.|\\[\\.]).*");

    private final ColumnFilter filter;
    private final boolean sendsUnknownTypes;
    private final List<String> mentionedSchemas;

    private Streaming(Settings connector) {
        filter = ColumnFilter.of(connector);
        sendsUnknownTypes = connector.flag("include.unknown.datatypes", false);
        mentionedSchemas = Stream.concat(filter.included().stream(), filter.excluded().stream())
                .map(pattern -> PLAIN_SCHEMA.matcher(pattern.pattern()))
                .filter(Matcher::matches)
                .map(plain -> plain.group(1))
                .distinct()
                .toList();
    }

    static Streaming of(Settings connector, Findings findings) {
        try {
            return new Streaming(connector);
        } catch (OpenCdcException e) {
            findings.mistakes.add("connector: " + e.getMessage());
            return new Streaming(Settings.none());
        }
    }

    /** Why the column's values never arrive, if they do not. */
    Optional<String> obstacle(Table table, Column column) {
        if (!passes(table, column)) {
            return Optional.of("the connector's settings filter it out");
        } else if (table.streams(column)) {
            return Optional.empty();
        } else if (column.generated() && table.database().orElse(null) == Database.POSTGRESQL) {
            return Optional.of("PostgreSQL's log does not carry generated columns");
        }
        // An array of intervals is left out even among the unknown types.
        return sendsUnknownTypes && !column.baseSqlType().startsWith("interval")
                ? Optional.empty()
                : Optional.of("Debezium does not send values of type " + column.sqlType());
    }

    /** The filter names columns in full. A table without a schema is tried in each that the filter mentions. */
    private boolean passes(Table table, Column column) {
        if (filter.included().isEmpty() && filter.excluded().isEmpty()) {
            return true;
        }
        Stream<TableName> names = table.name().namespace() != null
                ? Stream.of(table.name())
                : Stream.concat(Stream.of("public"), mentionedSchemas.stream())
                        .map(schema -> TableName.of(schema, table.name().name()))
                        .filter(table::matches);
        return filter.included().isEmpty()
                ? names.allMatch(name -> filter.passes(name, column.name()))
                : names.anyMatch(name -> filter.passes(name, column.name()));
    }
}
