package dev.opencdc4j.dialects.debezium;

import dev.opencdc4j.dialects.internal.envelope.Envelope;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;

/**
 * All that follows the rows in one envelope, remembered. The next envelope's mostly differs in the digits of its times
 * and positions alone. If so, it is JSON just as well and tells of the same table and operation, without being parsed.
 */
final class Tail {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int LONGEST = 2048;
    private static final byte DIGIT_OK = 0x10;
    /** The members whose digits may differ. Nothing that decides how the rows are read is among them. */
    private static final Set<String> CHANGING = Set.of(
            "ts_ms",
            "ts_us",
            "ts_ns",
            "sequence",
            "txId",
            "lsn",
            "xmin",
            "gtid",
            "file",
            "pos",
            "row",
            "thread",
            "id",
            "total_order",
            "data_collection_order",
            "scn",
            "commit_scn",
            "event_serial_no");

    /** The members before the tail: before, after, or both. */
    final List<SerializableString> images;
    /** What the remembered envelope said, without its rows. */
    final Envelope sample;

    private final byte[] bytes;
    /** The bits that must be the same: all of a byte, or the upper half of a digit that may differ. */
    private final byte[] fixed;
    /** {@link #DIGIT_OK} at each digit that may differ, and at each that must not become a leading zero. */
    private final byte[] digits;

    private final byte[] leading;

    private Tail(List<SerializableString> images, Envelope sample, byte[] bytes) {
        this.images = images;
        this.sample = sample;
        this.bytes = bytes;
        fixed = new byte[bytes.length];
        digits = new byte[bytes.length];
        leading = new byte[bytes.length];
        Arrays.fill(fixed, (byte) 0xFF);
    }

    /** The tail of the well-formed envelope that {@code parser} reads in {@code message}; null if it has none. */
    static @Nullable Tail of(JsonParser parser, byte[] message, int start, int end, Envelope sample) {
        List<SerializableString> images = new ArrayList<>();
        int from = 0;
        String name = parser.nextName();
        while (name != null && isImage(name)) {
            images.add(new SerializedString(name));
            parser.nextToken();
            from = start + offset(parser.skipChildren());
            name = parser.nextName();
        }
        boolean usable = !images.isEmpty() && name != null && end - from >= Long.BYTES && end - from <= LONGEST;
        Tail tail = new Tail(images, sample, usable ? Arrays.copyOfRange(message, from, end) : new byte[0]);
        while (!parser.streamReadContext().inRoot()) {
            JsonToken token = parser.nextToken();
            usable &= token != JsonToken.PROPERTY_NAME || !isImage(parser.currentName());
            if (usable
                    && (token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NUMBER_INT)
                    && CHANGING.contains(String.valueOf(parser.currentName()))) {
                int first = start + (int) parser.currentTokenLocation().getByteOffset() - from;
                parser.finishToken();
                tail.letDigitsDiffer(first, start + offset(parser) - from, parser);
            }
        }
        return usable ? tail : null;
    }

    private static boolean isImage(@Nullable String name) {
        return "before".equals(name) || "after".equals(name);
    }

    /** The bytes that a parser has read. */
    static int offset(JsonParser parser) {
        return (int) parser.currentLocation().getByteOffset();
    }

    /** A number stays one that fits a long, so its first digit stays above 0, and among 19 stays as it is. */
    private void letDigitsDiffer(int from, int to, JsonParser parser) {
        boolean number = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        if (number && to - from >= 19 && (to - from > 19 || bytes[from] == '9')) {
            return;
        }
        for (int i = number && to - from == 19 ? from + 1 : from; i < to; i++) {
            if (bytes[i] >= '0' && bytes[i] <= '9') {
                fixed[i] = (byte) 0xF0;
                digits[i] = DIGIT_OK;
                leading[i] = number && to - from > 1 && (i == from || bytes[i - 1] == '-') ? DIGIT_OK : 0;
            }
        }
    }

    int length() {
        return bytes.length;
    }

    /** Whether a message has this tail, but for the digits that may differ. It compares eight bytes at a time. */
    boolean endsAt(byte[] message, int start, int end) {
        int from = end - bytes.length;
        if (from <= start) {
            return false;
        }
        for (int at = bytes.length - Long.BYTES; at > 0; at -= Long.BYTES) {
            if (differs((long) WORDS.get(message, from + at), at)) {
                return false;
            }
        }
        return !differs((long) WORDS.get(message, from), 0);
    }

    /** Adding 6 to the lower half of a byte carries if it is past 9, and adding 15 if it is past 0. */
    private boolean differs(long word, int at) {
        long lower = word & 0x0F0F0F0F0F0F0F0FL;
        long changed = (word ^ (long) WORDS.get(bytes, at)) & (long) WORDS.get(fixed, at);
        long noDigit = (lower + 0x0606060606060606L) & (long) WORDS.get(digits, at);
        long leadingZero = ~(lower + 0x0F0F0F0F0F0F0F0FL) & (long) WORDS.get(leading, at);
        return (changed | noDigit | leadingZero) != 0;
    }

    /** A copy of a message's tail, made a JSON object by a brace in the place of its first comma. */
    byte[] asObject(byte[] message, int end) {
        byte[] object = Arrays.copyOfRange(message, end - bytes.length, end);
        int comma = 0;
        while (object[comma] != ',') {
            comma++;
        }
        object[comma] = '{';
        return object;
    }
}
