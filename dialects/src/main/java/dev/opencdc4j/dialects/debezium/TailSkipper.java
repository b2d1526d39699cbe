package dev.opencdc4j.dialects.debezium;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.connectjson.Form;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.Tail;
import dev.opencdc4j.dialects.internal.envelope.Tails;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;

/**
 * Parses the envelopes of one table. Of one whose {@link Tail} it knows it parses only the rows, and leaves the rest
 * until the event's metadata is asked for. Whatever is unusual takes the ordinary way, which also words the errors.
 */
final class TailSkipper implements Form.Parser {
    private static final SerializableString BEFORE = new SerializedString("before");
    private static final SerializableString AFTER = new SerializedString("after");

    private final Json json;
    private final Form.Parser whole;
    private final RowReader rows;
    private final Tails tails = new Tails();

    TailSkipper(Json json, Form.Parser whole, RowReader rows) {
        this.json = json;
        this.whole = whole;
        this.rows = rows;
    }

    @Override
    public @Nullable Envelope parse(Message message, byte[] bytes, int start, int end) {
        for (Tail tail : tails.known()) {
            int from = end - tail.length();
            Envelope envelope = from > start && tail.isAt(bytes, from) ? parseRows(tail, bytes, start, from) : null;
            if (envelope != null) {
                tails.hit();
                return envelope;
            }
        }
        Envelope envelope = whole.parse(message, bytes, start, end);
        if (envelope != null) {
            tails.miss(
                    envelope,
                    () -> json.<@Nullable Tail>read(
                            bytes, start, end, parser -> JsonTails.of(parser, bytes, start, end, envelope)));
        }
        return envelope;
    }

    private @Nullable Envelope parseRows(Tail tail, byte[] bytes, int start, int end) {
        Envelope envelope = tail.envelopeAt(bytes, end);
        try (JsonParser parser = json.parser(bytes, start, end)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            for (String image : tail.images) {
                boolean after = image.equals("after");
                if (!parser.nextName(after ? AFTER : BEFORE)) {
                    return null;
                }
                parser.nextToken();
                if (after) {
                    envelope.after = rows.readOrNull(parser);
                } else {
                    envelope.before = rows.readOrNull(parser);
                }
            }
            return JsonTails.offset(parser) == end - start ? envelope : null;
        } catch (JacksonException | OpenCdcException unusual) {
            return null;
        }
    }
}
