package dev.opencdc4j.dialects.internal.envelope;

import dev.opencdc4j.dialects.internal.envelope.Tail.Place;
import dev.opencdc4j.model.StructuredData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Tail} in the making. At first every bit must stay as it is; a wire format then says what may differ. */
public final class TailDraft {
    private static final int LONGEST = 2048;
    private static final byte DIGIT_OK = 0x10;

    /** The members that may differ. Nothing that decides how the rows are read is among them. */
    private static final Set<String> CHANGING = Set.of(
            "ts_ms",
            "ts_us",
            "ts_ns",
            "sequence",
            "txId",
            "lsn",
            "xmin",
            "origin_lsn",
            "gtid",
            "file",
            "pos",
            "row",
            "thread",
            "change_lsn",
            "commit_lsn",
            "event_serial_no",
            "scn",
            "commit_scn",
            "start_scn",
            "commit_ts_ms",
            "start_ts_ms",
            "rs_id",
            "ssn",
            "row_id",
            "id",
            "total_order",
            "data_collection_order");

    private final byte[] bytes;
    private final Envelope sample;
    private final List<Tail.Hole> holes = new ArrayList<>();
    /** The bits that must be the same. */
    private final byte[] fixed;
    /** {@link #DIGIT_OK} at each byte that must be a digit, and at each that must not be a zero. */
    private final byte[] digits;

    private final byte[] leading;

    /** The draft for {@code bytes}, of a length that {@link #fits}, which were read as {@code envelope}. */
    public TailDraft(byte[] bytes, Envelope envelope) {
        this.bytes = bytes;
        sample = envelope.withoutRows();
        fixed = new byte[bytes.length];
        digits = new byte[bytes.length];
        leading = new byte[bytes.length];
        Arrays.fill(fixed, (byte) 0xFF);
    }

    /** Whether a tail of this many bytes can be remembered. */
    public static boolean fits(int length) {
        return length >= Long.BYTES && length <= LONGEST;
    }

    /**
     * Has {@code reader} give a member's value from now on, if that is a member which may differ.
     *
     * @param block the envelope's member that holds it, or null if it is one of the envelope's own
     * @param value what the bytes say; it is not the envelope's if the member came twice
     * @return whether it may differ
     */
    public boolean vary(@Nullable String block, String member, Object value, Function<byte[], Object> reader) {
        Place place = placeOf(block, member);
        if (place == null) {
            return false;
        }
        StructuredData members = place == Place.SOURCE ? sample.source.members() : sample.transaction;
        Object known = switch (place) {
            case SOURCE, TRANSACTION -> members == null ? null : members.cell(member);
            case MILLIS -> sample.millis;
            case MICROS -> sample.micros;
            case NANOS -> sample.nanos;
        };
        return value.equals(known)
                && holes.add(new Tail.Hole(
                        place, members == null ? -1 : members.layout().slotOf(member), reader));
    }

    private static @Nullable Place placeOf(@Nullable String block, String member) {
        if (block != null) {
            Place place =
                    block.equals("source") ? Place.SOURCE : block.equals("transaction") ? Place.TRANSACTION : null;
            return CHANGING.contains(member) ? place : null;
        }
        return switch (member) {
            case "ts_ms" -> Place.MILLIS;
            case "ts_us" -> Place.MICROS;
            case "ts_ns" -> Place.NANOS;
            default -> null;
        };
    }

    /** Lets all but the highest bit of these bytes differ. */
    public void freeLowBits(int from, int to) {
        Arrays.fill(fixed, from, to, (byte) 0x80);
    }

    /** Lets a digit be any other; with {@code isLeading}, any but zero. */
    public void freeDigit(int at, boolean isLeading) {
        fixed[at] = (byte) 0xF0;
        digits[at] = DIGIT_OK;
        leading[at] = isLeading ? DIGIT_OK : 0;
    }

    /** The tail that follows these images. */
    public Tail after(List<String> images) {
        return new Tail(images, sample, holes, bytes, fixed, digits, leading);
    }
}
