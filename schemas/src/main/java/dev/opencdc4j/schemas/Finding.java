package dev.opencdc4j.schemas;

import dev.opencdc4j.schemas.SchemaProvider.Image;
import dev.opencdc4j.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A fault in a decoded event, before it has a place in the message.
 *
 * @param source the event's table
 * @param image where it is
 * @param column the column, unless it is about the whole image
 * @param fault what is wrong
 */
record Finding(
        @Nullable TableName source, Image image, @Nullable String column, Fault fault) {
    Violation at(Violation.Part part, String pointer) {
        return new Violation(
                part, pointer, fault.rule(), fault.message(), source == null ? null : source.qualified(), column);
    }
}
