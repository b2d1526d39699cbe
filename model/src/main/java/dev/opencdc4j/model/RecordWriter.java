package dev.opencdc4j.model;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.internal.json.JsonOut;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes OpenCDC JSON. What Conduit's five parts cannot say goes into metadata, where its readers keep it. */
@Experimental
public final class RecordWriter {
    // Each holds a JSON array of column names.
    static final String UNAVAILABLE_KEY = "opencdc4j.unavailable.key";
    static final String UNAVAILABLE_BEFORE = "opencdc4j.unavailable.before";
    static final String UNAVAILABLE_AFTER = "opencdc4j.unavailable.after";

    static final String PATCH = "opencdc4j.patch";

    private static final byte[] POSITION = name("position");
    private static final byte[] OPERATION = name("operation");
    private static final byte[] METADATA = name("metadata");
    private static final byte[] KEY = name("key");
    private static final byte[] PAYLOAD = name("payload");
    private static final byte[] BEFORE = name("before");
    private static final byte[] AFTER = name("after");

    private RecordWriter() {}

    /** The record with {@code more} metadata. {@code rawAsText}: raw data is UTF-8 text, and not put in base64. */
    public static byte[] write(ChangeRecord record, Map<String, String> more, boolean rawAsText) {
        Change payload = record.payload();
        JsonOut out = JsonOut.conduit(1024 + room(payload.before()) + room(payload.after()))
                .startObject();
        out.name(POSITION)
                .value(record.position().isNone() ? null : record.position().bytes());
        out.name(OPERATION).string(record.operation().toString());
        Metadata metadata = extended(record, more);
        if (metadata.isNone()) {
            out.name(METADATA).value(null);
        } else {
            writeMetadata(out.name(METADATA), metadata.asRow());
        }
        writeData(out.name(KEY), record.key(), rawAsText);
        out.name(PAYLOAD).startObject();
        writeData(out.name(BEFORE), payload.before(), rawAsText);
        writeData(out.name(AFTER), payload.after(), rawAsText);
        return out.endObject().endObject().toBytes();
    }

    static void writeData(JsonOut out, @Nullable Data data) {
        writeData(out, data, false);
    }

    private static void writeData(JsonOut out, @Nullable Data data, boolean rawAsText) {
        if (data instanceof StructuredData structured) {
            structured.writeTo(out);
        } else {
            out.value(data == null ? null : rawAsText ? data.bytes().toUtf8() : data.bytes());
        }
    }

    private static void writeMetadata(JsonOut out, StructuredData entries) {
        RowLayout.JsonNames names = entries.layout().jsonNames();
        out.startObject();
        for (int slot : names.sorted) {
            out.name(names.escaped[slot]);
            if (entries.cell(slot) instanceof Long number) {
                out.quoted(number);
            } else {
                out.value(entries.cell(slot));
            }
        }
        out.endObject();
    }

    private static Metadata extended(ChangeRecord record, Map<String, String> more) {
        Change payload = record.payload();
        Map<String, String> added = new HashMap<>(more);
        nameUnavailable(added, UNAVAILABLE_KEY, record.key());
        nameUnavailable(added, UNAVAILABLE_BEFORE, payload.before());
        nameUnavailable(added, UNAVAILABLE_AFTER, payload.after());
        if (payload.patch() != null) {
            added.put(PATCH, PatchJson.write(payload.patch()));
        }
        if (added.isEmpty()) {
            return record.metadata();
        }
        Metadata.Builder all = record.metadata().toBuilder();
        added.forEach(all::put);
        return all.build();
    }

    private static void nameUnavailable(Map<String, String> metadata, String entry, @Nullable Data data) {
        if (data instanceof StructuredData row && !row.isWhole()) {
            metadata.put(entry, JsonOut.text(row.unavailable().stream().sorted().toList()));
        }
    }

    /** About how many bytes a row takes. */
    private static int room(@Nullable Data data) {
        return data instanceof StructuredData row ? 40 * row.layout().names().size() : 0;
    }

    private static byte[] name(String name) {
        return JsonOut.conduit(0).prepare(name);
    }
}
