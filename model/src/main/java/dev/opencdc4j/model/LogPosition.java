package dev.opencdc4j.model;

import java.util.Comparator;

/**
 * A place in the database's log. The changes of one row are in this order. It is not an identity: the rows of a
 * snapshot share one, and so do the two halves of a key change.
 *
 * @param file the binlog file, or what else orders the log before the offset does; empty on PostgreSQL
 * @param offset the position in that file, or PostgreSQL's LSN
 * @param row the row within one log entry
 */
public record LogPosition(String file, long offset, long row) implements Comparable<LogPosition> {
    /** binlog.1000000 follows binlog.999999. */
    private static final Comparator<LogPosition> ORDER = Comparator.<LogPosition>comparingInt(log -> log.file.length())
            .thenComparing(LogPosition::file)
            .thenComparing(LogPosition::offset, Long::compareUnsigned)
            .thenComparingLong(LogPosition::row);

    public static LogPosition ofLsn(long lsn) {
        return new LogPosition("", lsn, 0);
    }

    @Override
    public int compareTo(LogPosition other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return file.isEmpty() && row == 0 ? Long.toString(offset) : file + ":" + offset + ":" + row;
    }
}
