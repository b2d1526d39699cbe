package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table, type, index or routine.
 *
 * @param schema the schema or, on MySQL, the database; null if the SQL does not say
 */
record Name(@Nullable String schema, String name) {
    static Name of(TableName table) {
        return new Name(table.namespace(), table.name());
    }

    /** From the parts of a dotted name. A placeholder in place of the schema leaves the schema open. */
    static Name of(List<String> parts) {
        String schema = parts.size() > 1 ? parts.get(parts.size() - 2) : null;
        return new Name(
                schema == null || schema.contains(Token.PLACEHOLDER) ? null : schema, parts.get(parts.size() - 1));
    }

    boolean isComputed() {
        return name.contains(Token.PLACEHOLDER);
    }

    TableName toTableName() {
        return TableName.of(schema, name);
    }

    @Override
    public String toString() {
        return toTableName().toString();
    }
}
