package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.sym.PropertyNameMatcher;

/** Parses messages: in one pass if their table is known or rightly guessed by the time of their rows, else in more. */
public final class FrameReader {
    private final Json json;
    private final Members members;
    private final PropertyNameMatcher matcher;
    private final int data;

    public FrameReader(Json json, Members members) {
        this.json = json;
        this.members = members;
        List<String> names = new ArrayList<>(members.names);
        data = names.size();
        names.addAll(List.of(Frame.DATA, Frame.OLD, Note.MEMBER));
        matcher = json.matcher(names);
    }

    /** Reads the rows with what {@code guess} makes of the members before them, or passes over them for null. */
    public Frame read(byte[] value, Function<Frame, @Nullable TableRows> guess) {
        try {
            return parse(value, guess);
        } catch (OpenCdcException maybeAnotherTable) {
            return parse(value, frame -> null);
        }
    }

    /** The frame with its rows as {@code table} reads them. */
    public Frame withRows(Frame frame, byte[] value, TableRows table) {
        return !frame.hasRows || frame.readBy == table ? frame : parse(value, same -> table);
    }

    private Frame parse(byte[] value, Function<Frame, @Nullable TableRows> tables) {
        return json.read(value, parser -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                throw Json.unexpected(parser, "a " + members.dialect + " event, which is an object");
            }
            Frame frame = new Frame(members);
            for (int index; (index = parser.nextNameMatch(matcher)) != PropertyNameMatcher.MATCH_END_OBJECT; ) {
                if (index < 0) {
                    frame.others = frame.others.isEmpty() ? new LinkedHashMap<>() : frame.others;
                    String name = parser.currentName();
                    parser.nextToken();
                    frame.others.put(name, Json.plain(parser));
                    continue;
                }
                boolean isNull = parser.nextToken() == JsonToken.VALUE_NULL;
                if (index < data) {
                    frame.known[index] = isNull
                            ? null
                            : member(parser, members.all.get(index).shape(), value);
                } else if (index == data + 2) {
                    frame.note = Note.of(Json.plain(parser));
                } else if (isNull) {
                    frame.data = index == data ? null : frame.data;
                    frame.old = index == data ? frame.old : null;
                } else {
                    frame.readBy = frame.hasRows ? frame.readBy : tables.apply(frame);
                    frame.hasRows = true;
                    readRows(parser, frame, index == data);
                }
            }
            return frame;
        });
    }

    private static Object member(JsonParser parser, Members.Shape shape, byte[] message) {
        return switch (shape) {
            case TEXT -> Plain.string(Json.plain(parser));
            case INTEGER -> Plain.integer(Json.plain(parser));
            case FLAG -> Plain.bool(Json.plain(parser));
            case NAMES -> {
                List<@Nullable Object> names = Plain.array(Json.plain(parser));
                names.forEach(Plain::string);
                yield names;
            }
            case TEXT_BLOCK -> block(parser, message, JsonToken.VALUE_STRING);
            case INTEGER_BLOCK -> block(parser, message, JsonToken.VALUE_NUMBER_INT);
        };
    }

    /** A message in UTF-16 has no offsets in bytes. */
    private static Bytes block(JsonParser parser, byte[] message, JsonToken kind) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        if (start < 0 || parser.currentToken() != JsonToken.START_OBJECT) {
            return Bytes.ofUtf8(JsonOut.text(Plain.object(Json.plain(parser))));
        }
        for (JsonToken token; (token = parser.nextValue()) != JsonToken.END_OBJECT; ) {
            if (token != kind && token != JsonToken.VALUE_NULL) {
                throw Json.unexpected(parser, kind.isNumeric() ? "an integer" : "a string");
            }
        }
        return Bytes.adopt(Arrays.copyOfRange(
                message, start, (int) parser.currentLocation().getByteOffset()));
    }

    private void readRows(JsonParser parser, Frame frame, boolean isData) {
        TableRows table = frame.readBy;
        if (table == null) {
            parser.skipChildren();
        } else if (isData) {
            frame.data = each(parser, table.rows::read);
        } else {
            frame.old = this.<@Nullable StructuredData>each(parser, table.rows::readOrNull);
        }
    }

    private <T extends @Nullable Object> List<T> each(JsonParser parser, Function<JsonParser, T> row) {
        List<T> rows = new ArrayList<>(1);
        if (!members.batches) {
            rows.add(row.apply(parser));
            return rows;
        } else if (parser.currentToken() != JsonToken.START_ARRAY) {
            throw Json.unexpected(parser, "an array of rows");
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            rows.add(row.apply(parser));
        }
        return rows;
    }
}
