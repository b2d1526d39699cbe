package dev.opencdc4j.codegen.internal.check;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.util.stream.Stream;

/** What a schema registry demands of a subject's new schema. */
public enum Compatibility {
    /** The new schema reads the old one's data. It is a registry's default. */
    BACKWARD,
    /** The old schema reads the new one's data. */
    FORWARD,
    /** Both. */
    FULL,
    /** Nothing, which is also the choice for those without a registry. */
    NONE;

    /**
     * The level of this name, in any letter case.
     *
     * @throws OpenCdcException if there is none
     */
    public static Compatibility named(String name) {
        return Stream.of(values())
                .filter(level -> level.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new OpenCdcException(
                                Kind.SETTINGS,
                                "compatibility: expected BACKWARD, FORWARD, FULL or NONE, found "
                                        + OpenCdcException.excerpt(name)
                                        + "; a baseline is one version, so for a transitive level check each version that you keep"));
    }
}
