package dev.opencdc4j.conformance;

/**
 * One thing that an implementation is held to.
 *
 * @param id never reused for another meaning, such as {@code MODEL-1}
 * @param topic the title of the file that states it
 */
public record Rule(String id, Level level, String text, String topic) {}
