package dev.opencdc4j.avro.internal.debezium;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.AvroNames;
import dev.opencdc4j.avro.internal.binary.Codecs;
import dev.opencdc4j.avro.internal.binary.OrNull;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.Tail;
import dev.opencdc4j.dialects.internal.envelope.TailDraft;
import dev.opencdc4j.error.Limits;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Learns the {@link Tail} of an envelope in Avro, where integers and ASCII text may become others of their length. */
final class AvroTails {
    private final AvroIn in;
    private final TailDraft draft;

    private AvroTails(byte[] bytes, Envelope envelope, Limits limits) {
        in = new AvroIn(bytes, limits);
        draft = new TailDraft(bytes, envelope);
    }

    /** The tail of {@code bytes}, which are these fields and were read as {@code envelope}; null if there is none. */
    static @Nullable Tail of(List<Schema.Field> fields, byte[] bytes, Envelope envelope, Limits limits) {
        if (!TailDraft.fits(bytes.length)) {
            return null;
        }
        AvroTails tail = new AvroTails(bytes, envelope, limits);
        fields.forEach(field -> tail.learn(null, field));
        return tail.draft.after(List.of());
    }

    private void learn(@Nullable String block, Schema.Field field) {
        OrNull union = OrNull.of(field.schema());
        String member = AvroNames.of(field);
        if (union.readIsNull(in)) {
            return;
        } else if (union.is(Schema.Type.RECORD) && block == null) {
            union.schema().getFields().forEach(nested -> learn(member, nested));
            return;
        }
        int start = in.position();
        Object value = Codecs.plain().of(union.schema()).read(in);
        int end = in.position();
        if (union.is(Schema.Type.STRING)
                && value instanceof String text
                && US_ASCII.newEncoder().canEncode(text)) {
            int from = end - text.length();
            if (draft.vary(block, member, text, tail -> new String(tail, from, end - from, US_ASCII))) {
                draft.freeLowBits(from, end);
            }
        } else if (value instanceof Long
                // The last byte of the longest integers has bits that must not be set.
                && end - start < (union.is(Schema.Type.LONG) ? 10 : union.is(Schema.Type.INT) ? 5 : 0)
                && draft.vary(block, member, value, tail -> new AvroIn(tail, start, end, in.limits()).readLong())) {
            draft.freeLowBits(start, end);
        }
    }
}
