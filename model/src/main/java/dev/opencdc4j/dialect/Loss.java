package dev.opencdc4j.dialect;

/**
 * Something that a dialect cannot say.
 *
 * @param what its kind, in the same words each time so that it can be counted: {@code truncate}, {@code heartbeat}
 * @param changesRows whether a reader of the messages ends up with other rows for want of it
 */
public record Loss(String what, boolean changesRows) {}
