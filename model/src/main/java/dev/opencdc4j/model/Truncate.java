package dev.opencdc4j.model;

/**
 * A table lost all its rows.
 *
 * @param metadata names the table
 */
public record Truncate(Metadata metadata) implements Event {}
