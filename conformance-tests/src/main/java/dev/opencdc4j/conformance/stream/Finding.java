package dev.opencdc4j.conformance.stream;

/** One way in which a capture breaks a rule. Text that does not apply is empty. */
record Finding(StreamRule rule, String place, String message, String expected, String actual) {
    Finding(StreamRule rule, String place, String message) {
        this(rule, place, message, "", "");
    }

    Finding comparing(String expected, String actual) {
        return new Finding(rule, place, message, expected, actual);
    }
}
