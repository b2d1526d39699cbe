package dev.opencdc4j.conformance.connector;

/** What a connector says that it cannot do. Scenarios that need it are skipped, which is never a pass. */
public enum Limit {
    /** It delivers only what changes while it runs. Scenarios then insert their first rows after it has started. */
    NO_SNAPSHOT,
    /** It cannot start from a position. */
    NO_RESUME,
    /** It loses the delete of a row that it has delivered, if it is stopped at the time and its snapshot is not over. */
    NO_DELETES_WHILE_STOPPED_IN_SNAPSHOT,
    NO_KEY_CHANGES,
    NO_KEYLESS_TABLES,
    NO_TRUNCATES,
    NO_SCHEMA_CHANGES,
    /** One table's changes may overtake another's. A scenario then goes on until the rows are right. */
    NO_ORDER_ACROSS_TABLES
}
