package dev.opencdc4j.cli.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.JsonOut;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** How a file of JSON Lines holds messages. */
public enum MessageForm {
    /** The value alone. A tombstone would say nothing without its key, so it gets no line. */
    VALUE {
        @Override
        public byte @Nullable [] line(Message message) {
            return message.value();
        }
    },

    /** The whole message as {@code kcat -J} prints it, without the members that only a broker knows. */
    KCAT {
        @Override
        public byte[] line(Message message) {
            byte[] value = message.value();
            JsonOut out = JsonOut.plain(256 + (value == null ? 0 : value.length + value.length / 4));
            out.startObject().name("topic").value(message.topic().orElse(null));
            message.partition().ifPresent(partition -> out.name("partition").number(partition));
            message.offset().ifPresent(offset -> out.name("offset").number(offset));
            if (!message.headers().isEmpty()) {
                out.name("headers").startArray();
                message.headers()
                        .forEach((name, content) ->
                                out.string(name).value(text("header " + name, content.toByteArray())));
                out.endArray();
            }
            out.name("key").value(text("key", message.key()));
            return out.name("payload").value(text("value", value)).endObject().toBytes();
        }
    };

    /** The message's line without its line feed, or null if it gets none. */
    public abstract byte @Nullable [] line(Message message);

    private static @Nullable String text(String part, byte @Nullable [] bytes) {
        try {
            return bytes == null
                    ? null
                    : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new OpenCdcException(
                    Kind.LOSS, "the message's " + part + " is not UTF-8 text, so --kcat cannot carry it", e);
        }
    }
}
