package dev.opencdc4j.dialects.debezium;

import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.Tail;
import dev.opencdc4j.dialects.internal.envelope.TailDraft;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamContext;

/** Learns the {@link Tail} of an envelope in JSON, where digits may become other digits. */
final class JsonTails {
    private final byte[] bytes;
    private final TailDraft draft;

    private JsonTails(byte[] bytes, Envelope envelope) {
        this.bytes = bytes;
        this.draft = new TailDraft(bytes, envelope);
    }

    /** The tail of the well-formed envelope that {@code parser} reads in {@code message}; null if it has none. */
    static @Nullable Tail of(JsonParser parser, byte[] message, int start, int end, Envelope envelope) {
        List<String> images = new ArrayList<>();
        int from = 0;
        String name = parser.nextName();
        while (name != null && isImage(name)) {
            images.add(name);
            parser.nextToken();
            from = start + offset(parser.skipChildren());
            name = parser.nextName();
        }
        boolean usable = !images.isEmpty() && name != null && TailDraft.fits(end - from);
        JsonTails tail = new JsonTails(usable ? Arrays.copyOfRange(message, from, end) : new byte[0], envelope);
        while (!parser.streamReadContext().inRoot()) {
            JsonToken token = parser.nextToken();
            usable &= token != JsonToken.PROPERTY_NAME || !isImage(parser.currentName());
            if (usable && (token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NUMBER_INT)) {
                int first = start + (int) parser.currentTokenLocation().getByteOffset() - from;
                parser.finishToken();
                usable = tail.learn(parser, first, start + offset(parser) - from);
            }
        }
        return usable ? tail.draft.after(images) : null;
    }

    private static boolean isImage(@Nullable String name) {
        return "before".equals(name) || "after".equals(name);
    }

    /** The bytes that a parser has read. */
    static int offset(JsonParser parser) {
        return (int) parser.currentLocation().getByteOffset();
    }

    /** Looks at the value in these bytes; false if it is not fit for a tail, since its digits may be an escape's. */
    private boolean learn(JsonParser parser, int from, int to) {
        TokenStreamContext context = parser.streamReadContext();
        if (!context.inObject() || context.getNestingDepth() > 2) {
            return true;
        }
        String block = context.getParent().currentName();
        String member = context.currentName();
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            String text = parser.getString();
            if (draft.vary(block, member, text, tail -> withDigits(text, tail, from, to))) {
                for (int at = from; at < to; at++) {
                    if (bytes[at] == '\\' && bytes[at + 1] == 'u') {
                        return false;
                    } else if (isDigit(bytes[at])) {
                        draft.freeDigit(at, false);
                    }
                }
            }
        } else if (isDigit(bytes[from])
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                && draft.vary(block, member, parser.getLongValue(), tail -> number(tail, from, to))) {
            // It stays a number that fits a long: its first digit stays above 0, and among 19 stays as it is.
            for (int at = to - from < 19 ? from : bytes[from] < '9' ? from + 1 : to; at < to; at++) {
                draft.freeDigit(at, at == from && to - from > 1);
            }
        }
        return true;
    }

    private static long number(byte[] tail, int from, int to) {
        long number = 0;
        for (int at = from; at < to; at++) {
            number = number * 10 + (tail[at] - '0');
        }
        return number;
    }

    /** The text with the digits that a tail has in these bytes. */
    private static String withDigits(String text, byte[] tail, int from, int to) {
        char[] chars = text.toCharArray();
        for (int at = from, i = 0; at < to; at++) {
            if (isDigit(tail[at])) {
                while (!isDigit(chars[i])) {
                    i++;
                }
                chars[i++] = (char) tail[at];
            }
        }
        return new String(chars);
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
