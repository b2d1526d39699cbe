package dev.opencdc4j.dialects.internal.envelope;

import dev.opencdc4j.model.StructuredData;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that follows the rows in one envelope, remembered. The next envelope's mostly differs in its times and positions
 * alone, which are as long as before. If so, it is just as well formed and tells of the same table and operation, and
 * only those values are read, when they are asked for. A {@link TailDraft} makes one for any wire format.
 */
public final class Tail {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** The members before the tail: before, after, or both. */
    public final List<String> images;

    private final Envelope sample;
    private final int length;
    private final Hole[] holes;
    /** For every eight bytes from the end: the sample's, and the draft's three masks. */
    private final long[] pattern;

    /** Where in an envelope a value goes. */
    enum Place {
        SOURCE,
        TRANSACTION,
        MILLIS,
        MICROS,
        NANOS
    }

    /** A value that may differ, its slot if its place is a block, and its reader of a tail's bytes. */
    record Hole(Place place, int slot, Function<byte[], Object> reader) {}

    Tail(List<String> images, Envelope sample, List<Hole> holes, byte[]... bytesAndMasks) {
        this.images = List.copyOf(images);
        this.sample = sample;
        this.holes = holes.toArray(Hole[]::new);
        length = bytesAndMasks[0].length;
        pattern = new long[4 * ((length + 7) / 8)];
        Arrays.setAll(pattern, i -> (long) WORDS.get(bytesAndMasks[i % 4], Math.max(0, length - 8 * (i / 4 + 1))));
    }

    public int length() {
        return length;
    }

    /** Whether a message has this tail from {@code start} on, but for what may differ. That many bytes must follow. */
    public boolean isAt(byte[] message, int start) {
        for (int i = 0, at = length - 8; i < pattern.length; i += 4, at -= 8) {
            long word = (long) WORDS.get(message, start + Math.max(0, at));
            // Adding 6 to the lower half of a byte carries if it is past 9, and adding 15 if it is past 0.
            long lower = word & 0x0F0F0F0F0F0F0F0FL;
            long changed = (word ^ pattern[i]) & pattern[i + 1];
            long noDigit = (lower + 0x0606060606060606L) & pattern[i + 2];
            long leadingZero = ~(lower + 0x0F0F0F0F0F0F0F0FL) & pattern[i + 3];
            if ((changed | noDigit | leadingZero) != 0) {
                return false;
            }
        }
        return true;
    }

    /** The envelope, still without rows, of a message that has this tail from {@code start} on. */
    public Envelope envelopeAt(byte[] message, int start) {
        return sample.like(this, Arrays.copyOfRange(message, start, start + length));
    }

    /** The sample with the times and positions of another tail. */
    Envelope read(byte[] tail) {
        Envelope own = sample.withoutRows();
        StructuredData transaction = sample.transaction;
        @Nullable Object[] members = sample.source.members().copyOfCells();
        @Nullable Object[] counts = transaction == null ? new Object[0] : transaction.copyOfCells();
        for (Hole hole : holes) {
            Object value = hole.reader.apply(tail);
            switch (hole.place) {
                case SOURCE -> members[hole.slot] = value;
                case TRANSACTION -> counts[hole.slot] = value;
                case MILLIS -> own.millis = (Long) value;
                case MICROS -> own.micros = (Long) value;
                case NANOS -> own.nanos = (Long) value;
            }
        }
        own.source = sample.source.withPositions(members);
        own.transaction = transaction == null ? null : transaction.layout().adopt(counts);
        return own;
    }
}
