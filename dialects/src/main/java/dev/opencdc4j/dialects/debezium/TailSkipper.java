package dev.opencdc4j.dialects.debezium;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.connectjson.Form;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.RowEvents;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.SerializableString;

/**
 * Parses the envelopes of one table. Of one whose {@link Tail} it knows it parses only the rows, and leaves the rest
 * until the event's metadata is asked for. Whatever is unusual takes the ordinary way, which also words the errors.
 */
final class TailSkipper implements Form.Parser {
    private static final int TAILS = 8;
    /** Learning a tail costs a second pass, so a stream whose tails never come again stops paying for it. */
    private static final int MOST_CREDIT = 64;

    private static final int MESSAGES_PER_CREDIT = 64;

    private final Json json;
    private final Form.Parser whole;
    private final Form.Parser withoutRows;
    private final RowReader rows;

    // Threads may overwrite each other's counts. The array is never changed once it is here.
    private volatile Tail[] tails = new Tail[0];
    private int credit = TAILS;
    private int misses;

    TailSkipper(Json json, Form.Parser whole, Form.Parser withoutRows, RowReader rows) {
        this.json = json;
        this.whole = whole;
        this.withoutRows = withoutRows;
        this.rows = rows;
    }

    @Override
    public @Nullable Envelope parse(Message message, byte[] bytes, int start, int end) {
        for (Tail tail : tails) {
            Envelope envelope = tail.endsAt(bytes, start, end) ? parseRows(tail, bytes, start, end) : null;
            if (envelope != null) {
                if (credit < MOST_CREDIT) {
                    credit++;
                }
                return envelope;
            }
        }
        Envelope envelope = whole.parse(message, bytes, start, end);
        if (envelope != null
                && RowEvents.operation(envelope.op) != null
                && (credit > 0 || ++misses % MESSAGES_PER_CREDIT == 0)) {
            credit = Math.max(0, credit - 1);
            remember(bytes, start, end, envelope.withoutRows(null));
        }
        return envelope;
    }

    private void remember(byte[] bytes, int start, int end, Envelope sample) {
        Tail tail = json.<@Nullable Tail>read(bytes, start, end, parser -> Tail.of(parser, bytes, start, end, sample));
        if (tail != null) {
            Tail[] older = tails;
            Tail[] latest = new Tail[Math.min(TAILS, older.length + 1)];
            latest[0] = tail;
            System.arraycopy(older, 0, latest, 1, latest.length - 1);
            tails = latest;
        }
    }

    private @Nullable Envelope parseRows(Tail tail, byte[] bytes, int start, int end) {
        byte[] rest = tail.asObject(bytes, end);
        Envelope envelope = tail.sample.withoutRows(
                () -> Objects.requireNonNull(withoutRows.parse(Message.of(null), rest, 0, rest.length)));
        try (JsonParser parser = json.parser(bytes, start, end - tail.length())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            for (SerializableString image : tail.images) {
                if (!parser.nextName(image)) {
                    return null;
                }
                parser.nextToken();
                if (image.getValue().equals("after")) {
                    envelope.after = rows.readOrNull(parser);
                } else {
                    envelope.before = rows.readOrNull(parser);
                }
            }
            return Tail.offset(parser) == end - tail.length() - start ? envelope : null;
        } catch (JacksonException | OpenCdcException unusual) {
            return null;
        }
    }
}
