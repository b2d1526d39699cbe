package dev.opencdc4j.maven;

import dev.opencdc4j.codegen.internal.records.Choices;
import org.jspecify.annotations.Nullable;

/** A {@code <table>} element, which Maven fills in. */
public final class TableChoice {
    String name = "";

    @Nullable
    String className;

    @Nullable
    String schema;

    @Nullable
    String shards;

    Choices.ForTable toChoice() {
        return new Choices.ForTable(name, className, schema, shards);
    }
}
