package dev.opencdc4j.dialects.internal.connectjson;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.internal.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/** How an envelope's parts are laid out in a JSON object: as Debezium sends them, or flattened. */
public interface Form {
    /** The name of the member that names the table. */
    String tableMember();

    /** The struct of the rows in the schema of a payload, or null. */
    @Nullable
    ConnectSchema rowSchema(ConnectSchema payload);

    /** Whether a member of a row is not a column, but about the event. It is read as plain JSON. */
    boolean isAboutEvent(String member);

    /** The object at the parser's current token. Without {@code rows}, the images need not be right. */
    Envelope parse(JsonParser parser, @Nullable RowReader rows, Message message);

    /** Parses the payload that lies in some bytes of a message: an envelope, or null for JSON's null. */
    @FunctionalInterface
    interface Parser {
        @Nullable
        Envelope parse(Message message, byte[] bytes, int start, int end);
    }

    /** A parser of the payloads whose images {@code rows} reads. It may learn from them, so it is worth keeping. */
    default Parser parser(Json json, @Nullable RowReader rows) {
        return (message, bytes, start, end) ->
                json.<@Nullable Envelope>read(bytes, start, end, parser -> switch (parser.currentToken()) {
                    case START_OBJECT -> parse(parser, rows, message);
                    case VALUE_NULL -> null;
                    default -> throw Json.unexpected(parser, "a Debezium event, which is an object");
                });
    }
}
