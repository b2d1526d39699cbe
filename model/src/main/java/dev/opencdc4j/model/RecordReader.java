package dev.opencdc4j.model;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.value.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads one record of OpenCDC JSON. Like Conduit, it takes members in any order and letter case, and skips others. */
@Experimental
public final class RecordReader {
    /** The dialect's setting for raw data that is text, not base64. */
    public static final String RAW_AS_TEXT = "opencdc.raw.as.text";

    /** The members as Conduit writes them. A strict reader takes no others, and no other order. */
    private static final List<String> ORDER =
            List.of("/position", "/operation", "/metadata", "/key", "/payload", "before", "after");

    private final Json json;
    private final boolean rawAsText;
    private final Typing typing;

    private Position position = Position.NONE;
    private @Nullable Operation operation;
    private Metadata.@Nullable Builder metadata;
    private @Nullable Data key;
    private @Nullable Data before;
    private @Nullable Data after;

    private @Nullable Rows rows;
    private boolean rowsCameEarly;
    private boolean secondPass;
    private int membersSeen;

    /** Decides by a record's metadata how its structured data is read. */
    @FunctionalInterface
    public interface Typing {
        Rows rowsOf(Metadata metadata);
    }

    /**
     * What a {@link Typing} makes of a record's metadata.
     *
     * @param metadata becomes the record's
     * @param reader reads the object at the parser's current token, for the part {@code key}, {@code before} or
     *     {@code after}
     */
    public record Rows(Metadata metadata, BiFunction<JsonParser, String, StructuredData> reader) {}

    private RecordReader(Json json, boolean rawAsText, Typing typing) {
        this.json = json;
        this.rawAsText = rawAsText;
        this.typing = typing;
    }

    /** Leaves every value as JSON has it. */
    static ChangeRecord read(byte[] bytes) {
        return read(
                bytes,
                Json.DEFAULT,
                false,
                metadata -> new Rows(metadata, (parser, part) -> {
                    Map<String, @Nullable Object> columns = Plain.object(Json.plain(parser));
                    Json.DEFAULT.limits().checkColumns(columns.size());
                    return RowLayout.of(columns.keySet()).adopt(columns.values().toArray());
                }));
    }

    /** One pass if the metadata comes before the rows, else two. {@code rawAsText}: raw data is not in base64. */
    public static ChangeRecord read(byte[] bytes, Json json, boolean rawAsText, Typing typing) {
        RecordReader reader = new RecordReader(json, rawAsText, typing);
        json.read(bytes, reader::readRecord);
        Json.requireUsual(!json.isStrict() || (reader.membersSeen == ORDER.size() && !reader.rowsCameEarly));
        if (reader.rowsCameEarly) {
            reader.secondPass = true;
            json.read(bytes, reader::readRecord);
        }
        return reader.build();
    }

    private RecordReader readRecord(JsonParser parser) {
        readMembers(parser, "an OpenCDC record", this::readMember);
        return this;
    }

    private Rows rows() {
        if (rows == null) {
            rows = typing.rowsOf(metadata == null ? Metadata.NONE : metadata.build());
        }
        return rows;
    }

    private void requireNext(String member) {
        Json.requireUsual(membersSeen < ORDER.size() && ORDER.get(membersSeen++).equals(member));
    }

    private void readMember(JsonParser parser, String name) {
        if (json.isStrict()) {
            requireNext("/" + name);
            Json.requireUsual(
                    switch (name) {
                        case "position" ->
                            parser.currentToken() == JsonToken.VALUE_STRING
                                    && parser.getString().indexOf('\n') < 0;
                        case "operation" ->
                            Operation.parse(Plain.string(Json.plain(parser)))
                                    .toString()
                                    .equals(parser.getString());
                        default -> true;
                    });
        }
        switch (name.toLowerCase(Locale.ROOT)) {
            case "position" -> position = readPosition(Json.plain(parser));
            case "operation" -> operation = Operation.parse(Plain.string(Json.plain(parser)));
            case "metadata" -> readMetadata(parser);
            case "key" -> key = readData(parser, "key");
            case "payload" -> readMembers(parser, "an object of before and after", this::readImage);
            default -> parser.skipChildren();
        }
    }

    private void readImage(JsonParser parser, String name) {
        if (json.isStrict()) {
            requireNext(name);
        }
        switch (name.toLowerCase(Locale.ROOT)) {
            case "before" -> before = readData(parser, "before");
            case "after" -> after = readData(parser, "after");
            default -> parser.skipChildren();
        }
    }

    private static Position readPosition(@Nullable Object plain) {
        if (plain instanceof List<?> numbers) {
            return Position.of(Bytes.adopt(Plain.octets(numbers)));
        }
        return plain == null ? Position.NONE : Position.of(Bytes.ofBase64(Plain.string(plain)));
    }

    /** As in Conduit, a second metadata object adds to the first. */
    private void readMetadata(JsonParser parser) {
        if (secondPass || parser.currentToken() == JsonToken.VALUE_NULL) {
            parser.skipChildren();
            return;
        }
        rowsCameEarly |= rows != null;
        rows = null;
        Metadata.Builder all = metadata == null ? Metadata.builder() : metadata;
        metadata = all;
        readMembers(parser, "an object of strings", (in, name) -> {
            Object text = Json.plain(in);
            all.put(name, text == null && !json.isStrict() ? "" : Plain.string(text));
        });
    }

    private @Nullable Data readData(JsonParser parser, String part) {
        return switch (parser.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_STRING -> new RawData(rawAsText ? Bytes.ofUtf8(parser.getString()) : base64(parser.getString()));
            case START_OBJECT -> {
                if (secondPass || (metadata != null && !rowsCameEarly)) {
                    yield rows().reader.apply(parser, part);
                }
                rowsCameEarly = true;
                parser.skipChildren();
                yield null;
            }
            default -> throw Json.unexpected(parser, "an object, base64 text or null");
        };
    }

    private static Bytes base64(String text) {
        try {
            return Bytes.ofBase64(text);
        } catch (OpenCdcException e) {
            throw new OpenCdcException(
                    e.kind(), e.problem() + ". If raw data is written as text, set " + RAW_AS_TEXT + "=true");
        }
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
        Metadata entries = rows().metadata;
        try {
            String patch = entries.asMap().get(RecordWriter.PATCH);
            Data wholeKey = withUnavailable(key, entries, RecordWriter.UNAVAILABLE_KEY);
            Change payload = new Change(
                    withUnavailable(before, entries, RecordWriter.UNAVAILABLE_BEFORE),
                    withUnavailable(after, entries, RecordWriter.UNAVAILABLE_AFTER),
                    patch == null ? null : PatchJson.read(patch, json));
            entries = entries.without(RecordWriter.PATCH);
            entries = key instanceof StructuredData ? entries.without(RecordWriter.UNAVAILABLE_KEY) : entries;
            entries = before instanceof StructuredData ? entries.without(RecordWriter.UNAVAILABLE_BEFORE) : entries;
            entries = after instanceof StructuredData ? entries.without(RecordWriter.UNAVAILABLE_AFTER) : entries;
            return new ChangeRecord(position, operation, entries, wholeKey, payload);
        } catch (OpenCdcException e) {
            throw e.at("the metadata under opencdc4j");
        }
    }

    private @Nullable Data withUnavailable(@Nullable Data data, Metadata entries, String entry) {
        String text = entries.asMap().get(entry);
        if (text == null || !(data instanceof StructuredData row)) {
            return data;
        }
        List<String> names = Plain.strings(json.parse(text));
        RowLayout layout = row.layout();
        if (names.stream().anyMatch(name -> row.layout().slotOf(name) < 0)) {
            json.limits().checkColumns(names.size());
            layout = RowLayout.of(Stream.concat(layout.names().stream(), names.stream())
                    .distinct()
                    .toList());
        }
        @Nullable Object[] cells = layout.newCells();
        for (int slot = 0; slot < row.layout().names().size(); slot++) {
            cells[slot] = row.cell(slot);
        }
        for (String name : names) {
            if (row.cell(name) == ColumnState.ABSENT) {
                cells[layout.slotOf(name)] = ColumnState.UNAVAILABLE;
            }
        }
        return layout.adopt(cells);
    }

    private interface MemberReader {
        void read(JsonParser parser, String name);
    }
}
