package dev.opencdc4j.dialects.internal.files;

import org.jspecify.annotations.Nullable;

/** The entries of one file, in order. Each file format is one of these. */
@FunctionalInterface
public interface Entries {
    /** The next entry, or null at the end. */
    @Nullable
    Entry next();
}
