package dev.opencdc4j.codegen;

import dev.opencdc4j.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Something in the sources that is broken or cannot be followed.
 *
 * @param location {@code file:line}
 * @param message what it is, and what to do about it
 * @param table the table that it is about, which may be missing from the catalog; null if it is about no one table
 * @param blocking whether the table (without one, the whole catalog) may be wrong because of it
 */
public record Problem(
        String location, String message, @Nullable TableName table, boolean blocking) {
    /** The location, the table and the message. */
    @Override
    public String toString() {
        return location + ": " + (table == null ? "" : "table " + table + ": ") + message;
    }
}
