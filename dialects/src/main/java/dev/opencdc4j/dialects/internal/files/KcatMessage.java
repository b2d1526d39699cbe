package dev.opencdc4j.dialects.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.value.Bytes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads a message as {@code kcat -J} prints it. */
public final class KcatMessage {
    private static final Set<String> MEMBERS = Set.of(
            "topic",
            "partition",
            "offset",
            "tstype",
            "ts",
            "broker",
            "headers",
            "key",
            "key_schema_id",
            "key_error",
            "payload",
            "value_schema_id",
            "payload_error");

    private static final byte[][] OPENINGS =
            MEMBERS.stream().map(name -> ("{\"" + name + '"').getBytes(UTF_8)).toArray(byte[][]::new);

    private KcatMessage() {}

    /** The message, or null if the value has a member that kcat does not print or lacks those that it always does. */
    public static @Nullable Message read(byte[] bytes, Json json) {
        if (opensOtherwise(bytes)) {
            return null;
        }
        Map<String, @Nullable Object> members = new HashMap<>();
        try (JsonParser parser = json.parser(bytes, 0, bytes.length)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            for (String name; (name = parser.nextName()) != null; ) {
                if (!MEMBERS.contains(name)) {
                    return null;
                }
                parser.nextToken();
                boolean isContent = name.equals("key") || name.equals("payload");
                members.put(name, isContent ? content(parser, bytes) : Json.plain(parser));
            }
            if (parser.nextToken() != null) {
                throw new OpenCdcException(Kind.SYNTAX, "expected one JSON value, found more after it");
            }
        } catch (JacksonException e) {
            throw json.failure(e);
        }
        boolean whole = members.containsKey("topic")
                && members.containsKey("payload")
                && (members.containsKey("key") || members.containsKey("offset"));
        return whole ? message(members) : null;
    }

    /** Spares most bare values a parser. */
    private static boolean opensOtherwise(byte[] bytes) {
        for (byte[] opening : OPENINGS) {
            if (Arrays.equals(bytes, 0, Math.min(bytes.length, opening.length), opening, 0, opening.length)) {
                return false;
            }
        }
        return bytes.length > 1 && bytes[1] == '"';
    }

    /** A key or payload is a string of its bytes or, where kcat or jq decoded it, JSON in place. */
    private static byte @Nullable [] content(JsonParser parser, byte[] bytes) {
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            return null;
        }
        if (parser.currentToken().isScalarValue()) {
            return parser.getString().getBytes(UTF_8);
        }
        int start = (int) parser.currentTokenLocation().getByteOffset();
        return Arrays.copyOfRange(
                bytes, start, (int) parser.skipChildren().currentLocation().getByteOffset());
    }

    private static Message message(Map<String, @Nullable Object> members) {
        // What kcat could not decode it prints as null, which must not pass for a tombstone.
        for (String part : List.of("key", "payload")) {
            Object error = members.get(part + "_error");
            if (error != null) {
                throw new OpenCdcException(
                        Kind.MALFORMED, "kcat could not decode the " + part + ": " + OpenCdcException.excerpt(error));
            }
        }
        Message message = Message.of((byte[]) members.get("key"), (byte[]) members.get("payload"))
                .withHeaders(Plain.optional(members, "headers", KcatMessage::headers, Map.of()));
        String topic = Plain.optional(members, "topic", Plain::string);
        return topic == null
                ? message
                : message.at(
                        topic,
                        Plain.optional(members, "partition", Plain::int32, -1),
                        Plain.optional(members, "offset", Plain::integer, -1L));
    }

    /** Names and values in turn, or an object with a value or a list of values for each name. The last one counts. */
    private static Map<String, Bytes> headers(@Nullable Object plain) {
        Map<String, Bytes> headers = new LinkedHashMap<>();
        if (plain instanceof List<?> flat) {
            if (flat.size() % 2 != 0) {
                throw Plain.unexpected("names and values in turn", flat);
            }
            for (int i = 0; i < flat.size(); i += 2) {
                put(headers, Plain.string(flat.get(i)), flat.get(i + 1));
            }
        } else {
            Plain.object(plain).forEach((name, value) -> {
                if (value instanceof List<?> values) {
                    values.forEach(each -> put(headers, name, each));
                } else {
                    put(headers, name, value);
                }
            });
        }
        return headers;
    }

    private static void put(Map<String, Bytes> headers, String name, @Nullable Object value) {
        if (value == null) {
            headers.remove(name);
        } else {
            headers.put(name, Bytes.ofUtf8(value instanceof String text ? text : JsonOut.text(value)));
        }
    }
}
