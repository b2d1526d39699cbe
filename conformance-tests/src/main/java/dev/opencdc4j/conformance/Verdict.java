package dev.opencdc4j.conformance;

/** How a check ended. */
public enum Verdict {
    PASS,
    /** A wrong answer. */
    FAIL,
    /** No answer: a crash, a hang or garbage. It counts as a failure. */
    ERROR,
    /** Not tried, which is never a pass. */
    SKIP;

    public boolean isFailure() {
        return this == FAIL || this == ERROR;
    }
}
