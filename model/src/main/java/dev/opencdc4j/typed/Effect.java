package dev.opencdc4j.typed;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.model.StructuredData;
import org.jspecify.annotations.Nullable;

/**
 * What a change did to a {@link Replica}.
 *
 * @param found the row that it replaced or removed
 * @param left the row that is in that place now. A delete leaves one only where two rows shared a deferrable key
 */
@Experimental
public record Effect(
        @Nullable StructuredData found, @Nullable StructuredData left) {
    /** That of a delete which found no row, and of all that is not a change. */
    static final Effect NONE = new Effect(null, null);
}
