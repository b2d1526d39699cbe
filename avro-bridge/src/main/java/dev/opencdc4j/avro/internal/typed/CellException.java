package dev.opencdc4j.avro.internal.typed;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.AvroOut;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.types.TypeTags;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.value.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a row's own fields cannot say.
 *
 * @param part the index of the key or image in {@link TypedSchemas#PARTS}
 * @param column the column; null for a raw key
 * @param cell its state or its value
 */
record CellException(
        int part, @Nullable String column, @Nullable Object cell) {
    static CellException read(AvroIn in) {
        int part = in.readIndex(TypedSchemas.PARTS.size());
        String column = readText(in);
        ColumnState state = ColumnState.valueOf(TypedSchemas.STATES.get(in.readIndex(TypedSchemas.STATES.size())));
        Object plain = parse(readText(in), in.limits());
        Object tag = parse(readText(in), in.limits());
        return new CellException(
                part, column, state == ColumnState.VALUE ? TypeTags.apply(tag, plain, in.limits()) : state);
    }

    void write(AvroOut out) {
        boolean isValue = !(cell instanceof ColumnState);
        Object tag = isValue ? TypeTags.of(cell) : null;
        writeText(out.writeLong(part), column);
        out.writeLong(TypedSchemas.STATES.indexOf(cell instanceof ColumnState state ? state.name() : "VALUE"));
        writeText(out, isValue ? JsonOut.text(cell) : null);
        writeText(out, tag == null ? null : JsonOut.text(tag));
    }

    /** The key and the images, with these exceptions applied to them. */
    static void apply(List<CellException> exceptions, @Nullable Data[] parts, Limits limits) {
        Map<Integer, StructuredData.Builder> rows = new HashMap<>();
        limits.checkColumns(exceptions.size() / (2 * parts.length));
        for (CellException each : exceptions) {
            if (each.column == null) {
                if (!(each.cell instanceof Bytes bytes)) {
                    throw OpenCdcException.expected("raw data as bytes", each.cell);
                }
                parts[each.part] = new RawData(bytes);
                continue;
            }
            StructuredData.Builder row = rows.computeIfAbsent(
                    each.part,
                    part -> parts[part] instanceof StructuredData known ? known.toBuilder() : StructuredData.builder());
            if (each.cell == ColumnState.ABSENT) {
                row.remove(each.column);
            } else if (each.cell == ColumnState.UNAVAILABLE) {
                row.unavailable(each.column);
            } else {
                row.put(each.column, each.cell);
            }
        }
        rows.forEach((part, row) -> parts[part] = row.build());
    }

    private static @Nullable Object parse(@Nullable String json, Limits limits) {
        return json == null ? null : Json.within(limits).parse(json);
    }

    private static @Nullable String readText(AvroIn in) {
        return in.readIndex(2) == 0 ? null : in.readString();
    }

    private static void writeText(AvroOut out, @Nullable String text) {
        if (text == null) {
            out.writeLong(0);
        } else {
            out.writeLong(1).writeString(text);
        }
    }
}
