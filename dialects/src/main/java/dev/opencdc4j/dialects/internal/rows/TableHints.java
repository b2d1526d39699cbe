package dev.opencdc4j.dialects.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * An envelope names its table after its rows. To read them in one pass, a reader guesses the table from the bytes
 * after the last {@code "table":}. It is only a guess, which the reader checks once it has parsed that far.
 */
public final class TableHints {
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int FURTHEST = 4096;
    private static final int LONGEST_NAME = 128;

    private final long member;
    /** How far from the end the member was last time. Threads may overwrite each other's. */
    private int distance;

    /** Looks for the member of this name, or for the end of a longer one. */
    public TableHints(String name) {
        byte[] bytes = ('"' + name + "\":").getBytes(UTF_8);
        member = (long) EIGHT_BYTES.get(
                Arrays.copyOf(bytes, Math.max(bytes.length, Long.BYTES)), Math.max(0, bytes.length - Long.BYTES));
    }

    /** Where the value of what is probably the last such member starts, or -1. */
    public int valueAt(byte[] bytes, int start, int end) {
        int at = end - distance;
        if (at < start || at > end - Long.BYTES || (long) EIGHT_BYTES.get(bytes, at) != member) {
            int first = Math.max(start, end - FURTHEST);
            for (at = end - Long.BYTES; at >= first && (long) EIGHT_BYTES.get(bytes, at) != member; ) {
                at--;
            }
            if (at < first) {
                return -1;
            }
            distance = end - at;
        }
        return at + Long.BYTES;
    }

    /** A hash of what is probably the name of the envelope's table, or 0. */
    public int hash(byte[] bytes, int start, int end) {
        int at = valueAt(bytes, start, end) - Long.BYTES;
        if (at < 0) {
            return 0;
        }
        // A schema's name comes just before, and tells the namesakes of several tenants apart.
        int hash = at - start >= Long.BYTES && bytes[at - 2] == '"'
                ? Long.hashCode((long) EIGHT_BYTES.get(bytes, at - Long.BYTES))
                : 1;
        int last = Math.min(end, at + LONGEST_NAME);
        for (int i = at + Long.BYTES; i < last && bytes[i] != ',' && bytes[i] != '}'; i++) {
            hash = 31 * hash + bytes[i];
        }
        return hash;
    }
}
