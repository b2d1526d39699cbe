package dev.opencdc4j.table;

/** How much of an old row PostgreSQL writes to its log. Other databases log all of it. */
public enum ReplicaIdentity {
    /** The primary key. */
    DEFAULT,
    /** The whole row. */
    FULL,
    /** The columns of a unique index. */
    INDEX,
    /** Nothing, so PostgreSQL refuses to update or delete the rows of a published table. */
    NOTHING,
    /** Not known, as for a table learnt from its events. An old row counts as far as its values show it to be real. */
    UNKNOWN
}
