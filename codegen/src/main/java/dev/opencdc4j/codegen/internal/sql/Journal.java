package dev.opencdc4j.codegen.internal.sql;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How tables stood before statements that may not take effect. */
final class Journal {
    private record Before(List<?> shape, List<?> details) {}

    private final Map<TableDraft, Before> before = new LinkedHashMap<>();

    void note(TableDraft table) {
        before.computeIfAbsent(table, key -> new Before(table.shape(), table.details()));
    }

    /**
     * Reports each table that has changed since.
     *
     * @param cause the subject of the message, such as "a DO block"
     */
    void report(Schema schema, int line, String cause) {
        before.forEach((table, then) -> {
            if (!table.isTable()) {
                return;
            } else if (!schema.tables.contains(table)) {
                schema.findings.note(line, table, cause + " may drop it; it is taken as dropped");
            } else if (!table.shape().equals(then.shape)) {
                schema.findings.doubt(line, table, cause + " may create it or change its columns or key");
            } else if (!table.details().equals(then.details)) {
                schema.findings.note(
                        line, table, cause + " may change a default or the replica identity; it is taken to do so");
            }
        });
    }
}
