package dev.opencdc4j.maven;

import dev.opencdc4j.codegen.internal.records.Choices;
import org.jspecify.annotations.Nullable;

/** A {@code <column>} element, which Maven fills in. */
public final class ColumnChoice {
    String name = "";

    @Nullable
    String accessor;

    @Nullable
    String javaType;

    @Nullable
    String converter;

    Choices.ForColumn toChoice() {
        return new Choices.ForColumn(name, accessor, javaType, converter);
    }
}
