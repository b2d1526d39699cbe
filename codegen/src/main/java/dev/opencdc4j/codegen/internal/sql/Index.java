package dev.opencdc4j.codegen.internal.sql;

import java.util.ArrayList;
import java.util.List;

/** A primary key, or a PostgreSQL unique index, which may become one or a replica identity. */
final class Index extends Named {
    final TableDraft table;
    final List<ColumnDraft> columns;
    /** Its INCLUDE columns, with which it goes too. */
    final List<ColumnDraft> included = new ArrayList<>();
    /** Whether a constraint made it, and not CREATE INDEX. */
    boolean constraint;

    Index(TableDraft table, List<ColumnDraft> columns) {
        this.table = table;
        this.columns = new ArrayList<>(columns);
    }

    /** How the name that PostgreSQL gives a copy ends. */
    String suffix() {
        return constraint ? "key" : "idx";
    }

    List<String> columnNames() {
        return columns.stream().map(column -> column.name).toList();
    }
}
