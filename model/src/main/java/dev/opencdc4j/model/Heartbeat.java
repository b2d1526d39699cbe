package dev.opencdc4j.model;

/**
 * A sign of life from the connector.
 *
 * @param metadata when it was sent
 */
public record Heartbeat(Metadata metadata) implements Event {}
