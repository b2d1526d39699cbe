package dev.opencdc4j.model;

import dev.opencdc4j.table.TableName;
import java.util.List;

/**
 * A DDL statement from the database's log.
 *
 * @param metadata where and when it ran
 * @param ddl the statement
 * @param emptied the tables that it dropped or truncated, whose rows go without any other event
 */
public record SchemaChange(Metadata metadata, String ddl, List<TableName> emptied) implements Event {
    public SchemaChange {
        emptied = List.copyOf(emptied);
    }
}
