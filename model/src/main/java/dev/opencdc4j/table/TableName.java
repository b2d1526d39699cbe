package dev.opencdc4j.table;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table's name, as far as it is known.
 *
 * @param database the database
 * @param schema the schema within it; MySQL and MariaDB events have none
 * @param name the bare name, in the letter case that the database keeps
 */
public record TableName(@Nullable String database, @Nullable String schema, String name) {
    public TableName {
        Objects.requireNonNull(name, "name");
    }

    public static TableName of(String name) {
        return new TableName(null, null, name);
    }

    public static TableName of(@Nullable String schema, String name) {
        return new TableName(null, schema, name);
    }

    /** Reads {@code table} or {@code schema.table}; the first dot divides them. */
    public static TableName parse(String text) {
        int dot = text.indexOf('.');
        return dot < 0 ? of(text) : of(text.substring(0, dot), text.substring(dot + 1));
    }

    /** What qualifies the table in SQL: the schema, or on MySQL and MariaDB the database. */
    public @Nullable String namespace() {
        return schema != null ? schema : database;
    }

    /** {@code namespace.name}, or the bare name. */
    public String qualified() {
        return namespace() == null ? name : namespace() + "." + name;
    }

    /** Whether both may be in one database and schema: they agree on whatever both name. */
    public boolean mayShareHomeWith(TableName other) {
        return agree(namespace(), other.namespace()) && agree(database, other.database);
    }

    private static boolean agree(@Nullable String one, @Nullable String other) {
        return one == null || other == null || one.equals(other);
    }

    /** Every known part, joined by dots. */
    @Override
    public String toString() {
        return (database == null ? "" : database + ".") + (schema == null ? "" : schema + ".") + name;
    }
}
