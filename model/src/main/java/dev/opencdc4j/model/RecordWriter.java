package dev.opencdc4j.model;

import dev.opencdc4j.internal.json.JsonOut;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes OpenCDC JSON. What Conduit's five parts cannot say goes into metadata, where its readers keep it. */
final class RecordWriter {
    /** Followed by {@code key}, {@code before} or {@code after}; holds a JSON array of column names. */
    static final String UNAVAILABLE = "opencdc4j.unavailable.";

    static final String PATCH = "opencdc4j.patch";

    private RecordWriter() {}

    static byte[] write(ChangeRecord record) {
        JsonOut out = JsonOut.conduit(1024).startObject();
        out.name("position")
                .value(record.position().isNone() ? null : record.position().bytes());
        out.name("operation").string(record.operation().toString());
        Metadata metadata = extended(record);
        out.name("metadata").value(metadata.isNone() ? null : metadata.asMap());
        writeData(out.name("key"), record.key());
        out.name("payload").startObject();
        writeData(out.name("before"), record.payload().before());
        writeData(out.name("after"), record.payload().after());
        return out.endObject().endObject().toBytes();
    }

    static void writeData(JsonOut out, @Nullable Data data) {
        if (data instanceof StructuredData structured) {
            structured.writeTo(out);
        } else {
            out.value(data == null ? null : data.bytes());
        }
    }

    private static Metadata extended(ChangeRecord record) {
        Change payload = record.payload();
        Metadata metadata = naming(record.metadata(), "key", record.key());
        metadata = naming(naming(metadata, "before", payload.before()), "after", payload.after());
        return payload.patch() == null
                ? metadata
                : metadata.with(MetadataKey.text(PATCH), PatchJson.write(payload.patch()));
    }

    private static Metadata naming(Metadata metadata, String part, @Nullable Data data) {
        List<String> unavailable = data instanceof StructuredData row ? row.unavailable() : List.of();
        return unavailable.isEmpty()
                ? metadata
                : metadata.with(
                        MetadataKey.text(UNAVAILABLE + part),
                        JsonOut.text(unavailable.stream().sorted().toList()));
    }
}
