package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import java.util.ArrayList;
import java.util.List;

/** What the user is to be told, gathered so that one run tells it all. */
final class Findings {
    final List<String> mistakes = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    static String place(Table table) {
        return "table " + table.name() + ": ";
    }

    static String place(Table table, Column column) {
        return "table " + table.name() + ", column " + column.name() + ": ";
    }
}
