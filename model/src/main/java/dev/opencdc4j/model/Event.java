package dev.opencdc4j.model;

/** Anything that a change stream says. Most events are {@link ChangeRecord}s. All are immutable values. */
public sealed interface Event
        permits ChangeRecord, Tombstone, Truncate, SchemaChange, TransactionMarker, Heartbeat, LogicalMessage {
    /** Where and when it happened: table, log position, transaction, times. */
    Metadata metadata();
}
