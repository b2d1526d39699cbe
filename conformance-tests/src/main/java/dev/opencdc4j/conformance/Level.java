package dev.opencdc4j.conformance;

/** How binding a rule is, from most to least. */
public enum Level {
    /** The format requires it. */
    MUST,
    /** The format allows otherwise, but users are hurt. */
    SHOULD,
    /** What opencdc4j adds to the format. Nobody else need follow it. */
    EXTENSION;

    /** Whether a run that demands this level demands {@code other} too. */
    public boolean includes(Level other) {
        return other.compareTo(this) <= 0;
    }
}
