package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.dialects.internal.rows.TableHints;
import dev.opencdc4j.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one message, remembered. They are most of its bytes and the next message of the table mostly has the
 * same, so they are compared and cut out before it is parsed.
 */
public final class KnownBlocks {
    private final List<Block> blocks = new ArrayList<>();
    private final int shortest;

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Block(Members.Member member, Bytes value, byte[] bytes) {}

    /** For the last block and for each before it. */
    private final TableHints[] finders;

    /** The blocks of this frame, whose names all end in {@code nameEnd}. */
    public KnownBlocks(Frame frame, String nameEnd) {
        for (Members.Member member : frame.members.all) {
            if (frame.get(member) instanceof Bytes value) {
                blocks.add(new Block(member, value, value.toByteArray()));
            }
        }
        shortest = blocks.stream().mapToInt(block -> block.bytes.length).min().orElse(0);
        finders = blocks.stream().map(block -> new TableHints(nameEnd)).toArray(TableHints[]::new);
    }

    /** The message with <code>{}</code> for each of these blocks that it seems to have; null if it has none. */
    @Nullable
    Shortened cutFrom(byte[] message) {
        Block[] found = new Block[finders.length];
        int[] starts = new int[finders.length];
        int count = 0;
        int size = message.length;

        for (int end = message.length; count < finders.length; count++) {
            int start = finders[count].valueAt(message, 0, end - shortest);
            Block block = start < 0 ? null : at(message, start, end);
            if (block == null) {
                break;
            }
            found[count] = block;
            starts[count] = end = start;
            size -= block.bytes.length - 2;
        }
        if (count == 0) {
            return null;
        }
        byte[] bytes = new byte[size];
        int from = 0;
        int to = 0;
        for (int i = count - 1; i >= 0; i--) {
            System.arraycopy(message, from, bytes, to, starts[i] + 1 - from);
            to += starts[i] + 1 - from;
            from = starts[i] + found[i].bytes.length - 1;
            starts[i] = to - 1;
        }
        System.arraycopy(message, from, bytes, to, message.length - from);
        return new Shortened(bytes, found, starts, count);
    }

    private @Nullable Block at(byte[] message, int start, int end) {
        for (Block block : blocks) {
            int length = block.bytes.length;
            if (length <= end - start && Arrays.equals(message, start, start + length, block.bytes, 0, length)) {
                return block;
            }
        }
        return null;
    }

    /** It says the same as the message only if the parser meets each block as the value of its member. */
    static final class Shortened {
        final byte[] bytes;

        private final Block[] blocks;
        private final int[] starts;
        /** Those still to meet, the first of them last. */
        private int left;

        private Shortened(byte[] bytes, Block[] blocks, int[] starts, int count) {
            this.bytes = bytes;
            this.blocks = blocks;
            this.starts = starts;
            this.left = count;
        }

        /** The block that was cut out of this member at this offset, or null. */
        @Nullable
        Bytes meet(Members.Member member, int start) {
            boolean met = left > 0 && starts[left - 1] == start && blocks[left - 1].member.index() == member.index();
            return met ? blocks[--left].value : null;
        }

        boolean wereAllMet() {
            return left == 0;
        }
    }
}
