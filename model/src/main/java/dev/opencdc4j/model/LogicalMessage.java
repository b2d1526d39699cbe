package dev.opencdc4j.model;

import dev.opencdc4j.value.Bytes;

/**
 * What an application wrote to PostgreSQL's log with {@code pg_logical_emit_message}.
 *
 * @param metadata where and when
 * @param prefix the application's name for this kind of message
 * @param content the message
 */
public record LogicalMessage(Metadata metadata, String prefix, Bytes content) implements Event {}
