package dev.opencdc4j.conformance.connector;

import dev.opencdc4j.dialect.Message;

/**
 * A message, and the position from which its connector goes on with the next one.
 *
 * @param <P> the connector's own form of a position
 */
public record Delivery<P>(Message message, P position) {}
