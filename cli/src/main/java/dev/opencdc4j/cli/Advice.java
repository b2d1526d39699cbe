package dev.opencdc4j.cli;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import org.jspecify.annotations.Nullable;

/** What a user can do about values that the source did not send. */
final class Advice {
    /** A replica's name for the rest of a document of which it saw only patches. */
    private static final String OTHER_FIELDS = "*";

    private Advice() {}

    static String column(String name) {
        return name.equals(OTHER_FIELDS) ? "every field that no update set" : "column " + name;
    }

    static String forUnsent(@Nullable Table table, String name) {
        Column column = table == null ? null : table.explain(name).orElse(null);
        if (table != null && column != null && !table.streams(column)) {
            return column.generated()
                    ? "The log carries no generated columns; compute it from the others"
                    : "Connectors do not map its type; set include.unknown.datatypes=true, or change the type";
        }
        String fix = "Begin the stream with a snapshot, and check that the connector does not exclude the column";
        boolean mayToast = table == null || table.database().orElse(Database.POSTGRESQL) == Database.POSTGRESQL;
        return name.equals(OTHER_FIELDS)
                ? "Begin the stream with each row's insert"
                : mayToast ? fix + "; for PostgreSQL's unchanged TOAST values, set REPLICA IDENTITY FULL" : fix;
    }
}
