package dev.opencdc4j.dialects.internal.rows;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/** Reads one column. */
@FunctionalInterface
public interface ValueReader {
    /** The cell for the value that starts at the parser's current token, which is not {@code null}. */
    @Nullable
    Object read(JsonParser parser);
}
