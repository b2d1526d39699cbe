package dev.opencdc4j.conformance.stream;

import dev.opencdc4j.model.Data;
import dev.opencdc4j.value.Bytes;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Stands in for events with 64 bits each, so that a long capture fits in memory: hashes, and a map of them. */
final class Fingerprints {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    /** Keys and values in turn, found by linear probing. A key of 0 is a free slot. */
    private long[] slots = new long[32];

    private int size;

    /** A hash of these parts, which is never 0. Parts other than bytes and data count by their text. */
    static long of(@Nullable Object... parts) {
        long hash = FNV_BASIS;
        for (Object part : parts) {
            Bytes bytes = part instanceof Bytes raw
                    ? raw
                    : part instanceof Data data ? data.bytes() : Bytes.ofUtf8(String.valueOf(part));
            for (ByteBuffer rest = bytes.asByteBuffer(); rest.hasRemaining(); ) {
                hash = (hash ^ (rest.get() & 0xFF)) * FNV_PRIME;
            }
            hash = (hash ^ (hash >>> 32) ^ bytes.size()) * FNV_PRIME;
        }
        return (hash ^ (hash >>> 29)) | Long.MIN_VALUE;
    }

    /** The value of a hash, or 0. */
    long get(long hash) {
        return slots[slotOf(hash) + 1];
    }

    /** Sets the value of a hash, and gives the one that it had. */
    long put(long hash, long value) {
        if (size >= slots.length / 8 * 3) {
            grow();
        }
        int slot = slotOf(hash);
        long former = slots[slot + 1];
        size += slots[slot] == 0 ? 1 : 0;
        slots[slot] = hash;
        slots[slot + 1] = value;
        return former;
    }

    /** Adds 1 to the value of a hash, and gives the sum. */
    long increment(long hash) {
        return put(hash, get(hash) + 1) + 1;
    }

    private int slotOf(long hash) {
        int mask = slots.length - 2;
        int slot = (int) hash & mask;
        while (slots[slot] != 0 && slots[slot] != hash) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[old.length * 2];
        size = 0;
        for (int slot = 0; slot < old.length; slot += 2) {
            if (old[slot] != 0) {
                put(old[slot], old[slot + 1]);
            }
        }
    }
}
