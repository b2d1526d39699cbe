package dev.opencdc4j.dialects.internal.connectjson;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.rows.RowReader;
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
}
