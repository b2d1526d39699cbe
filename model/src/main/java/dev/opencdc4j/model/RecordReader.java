package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.value.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads one record of OpenCDC JSON. Like Conduit, it takes members in any order and letter case, and skips others. */
final class RecordReader {
    private final Json json;
    private Position position = Position.NONE;
    private @Nullable Operation operation;
    private @Nullable Map<String, String> metadata;
    private @Nullable Data key;
    private @Nullable Data before;
    private @Nullable Data after;

    RecordReader(Json json) {
        this.json = json;
    }

    ChangeRecord read(byte[] bytes) {
        return json.read(bytes, parser -> {
            readMembers(parser, "an OpenCDC record", this::readMember);
            return build();
        });
    }

    private void readMember(JsonParser parser, String name) {
        switch (name.toLowerCase(Locale.ROOT)) {
            case "position" -> position = readPosition(Json.plain(parser));
            case "operation" -> operation = Operation.parse(Plain.string(Json.plain(parser)));
            case "metadata" -> readMetadata(parser);
            case "key" -> key = readData(parser);
            case "payload" -> readMembers(parser, "an object of before and after", this::readImage);
            default -> parser.skipChildren();
        }
    }

    private void readImage(JsonParser parser, String name) {
        switch (name.toLowerCase(Locale.ROOT)) {
            case "before" -> before = readData(parser);
            case "after" -> after = readData(parser);
            default -> parser.skipChildren();
        }
    }

    private static Position readPosition(@Nullable Object plain) {
        if (plain instanceof List<?> numbers) {
            byte[] bytes = new byte[numbers.size()];
            for (int i = 0; i < bytes.length; i++) {
                long number = Plain.integer(numbers.get(i));
                if (number < 0 || number > 255) {
                    throw Plain.unexpected("a byte from 0 to 255", number);
                }
                bytes[i] = (byte) number;
            }
            return Position.of(Bytes.adopt(bytes));
        }
        return plain == null ? Position.NONE : Position.of(Bytes.ofBase64(Plain.string(plain)));
    }

    private void readMetadata(JsonParser parser) {
        if (parser.currentToken() != JsonToken.VALUE_NULL) {
            Map<String, String> entries = metadata == null ? new HashMap<>() : metadata;
            metadata = entries;
            readMembers(parser, "an object of strings", (in, name) -> {
                Object text = Json.plain(in);
                entries.put(name, text == null ? "" : Plain.string(text));
            });
        }
    }

    private @Nullable Data readData(JsonParser parser) {
        return switch (parser.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_STRING -> new RawData(Bytes.ofBase64(parser.getString()));
            case START_OBJECT -> {
                Map<String, @Nullable Object> columns = Plain.object(Json.plain(parser));
                json.limits().checkColumns(columns.size());
                yield RowLayout.of(columns.keySet()).adopt(columns.values().toArray());
            }
            default -> throw Json.unexpected(parser, "an object, base64 text or null");
        };
    }

    private static void readMembers(JsonParser parser, String expected, MemberReader reader) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            for (String name; (name = parser.nextName()) != null; ) {
                parser.nextToken();
                reader.read(parser, name);
            }
        } else if (parser.currentToken() != JsonToken.VALUE_NULL) {
            throw Json.unexpected(parser, expected);
        }
    }

    private ChangeRecord build() {
        if (operation == null) {
            throw new OpenCdcException(Kind.MALFORMED, "expected an OpenCDC record, found no operation")
                    .atPointer("/operation");
        }
        Map<String, String> entries = metadata;
        if (entries == null) {
            return new ChangeRecord(position, operation, Metadata.NONE, key, Change.of(before, after));
        }
        try {
            String patch = entries.remove(RecordWriter.PATCH);
            Data wholeKey = withUnavailable(key, entries, "key");
            Change payload = new Change(
                    withUnavailable(before, entries, "before"),
                    withUnavailable(after, entries, "after"),
                    patch == null ? null : PatchJson.read(patch, json));
            return new ChangeRecord(position, operation, Metadata.of(entries), wholeKey, payload);
        } catch (OpenCdcException e) {
            throw e.at("the metadata under opencdc4j");
        }
    }

    private @Nullable Data withUnavailable(@Nullable Data data, Map<String, String> entries, String part) {
        String names = data instanceof StructuredData ? entries.remove(RecordWriter.UNAVAILABLE + part) : null;
        if (names == null || !(data instanceof StructuredData row)) {
            return data;
        }
        StructuredData.Builder marked = row.toBuilder();
        Plain.strings(json.parse(names)).stream()
                .filter(name -> row.state(name) == ColumnState.ABSENT)
                .forEach(marked::unavailable);
        return marked.build();
    }

    private interface MemberReader {
        void read(JsonParser parser, String name);
    }
}
