package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.Patch.Step;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.value.Bytes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads one event, whose members may come in any order. */
final class EventParser {
    /** Metadata has its times in 64 bits of nanoseconds. A larger operation time is a caller's own version number. */
    private static final long LATEST_MILLIS = Long.MAX_VALUE / 1_000_000;

    private final Json json;
    private final Documents documents;
    private final byte[] bytes;
    private final JsonParser parser;
    private final Notes notes;

    private @Nullable Object id;
    private @Nullable Operation operation;
    private @Nullable Instant time;
    private @Nullable StructuredData document;
    private @Nullable MutationParser mutations;

    EventParser(Json json, Documents documents, byte[] bytes, JsonParser parser) {
        this.json = json;
        this.documents = documents;
        this.bytes = bytes;
        this.parser = parser;
        this.notes = Notes.of(parser);
    }

    ChangeRecord read() {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw Json.unexpected(parser, "a MapR change record");
        }
        for (String name; (name = parser.nextName()) != null; ) {
            parser.nextToken();
            readMember(name);
        }
        if (operation == null || id == null) {
            throw missing(operation == null ? Names.OP_TYPE : Names.ID);
        }
        if (notes.undecoded != null && documents.table != null) {
            return json.read(bytes, again -> new EventParser(json, documents.untyped, bytes, again).read());
        }
        if (json.isStrict()) {
            // Nothing may overwrite a value before it has been checked.
            Strict.require(document == null
                    && notes.undecoded == null
                    && notes.members.isEmpty()
                    && (operation == Operation.DELETE || (mutations != null && mutations.isUsual(operation))));
        }
        StructuredData key = keyOf(id);
        Change change = operation == Operation.DELETE ? deletion() : change(id, key);
        return ChangeRecord.of(operation, notes.toMetadata(documents.name, time), key, change);
    }

    private void readMember(String name) {
        switch (name) {
            case Names.ID -> id = readId();
            case Names.OP_TYPE -> operation = readOperation();
            case Names.OP_TIME -> readTime();
            case Names.UNDECODED -> notes.undecoded = Tag.text(parser);
            case Names.MUTATIONS -> mutations = new MutationParser(json, documents, parser, notes).readAll();
            case Names.DOCUMENT, Names.PLAIN_DOCUMENT -> {
                if (parser.currentToken() == JsonToken.VALUE_NULL) {
                    notes.noteMember(name, null);
                } else {
                    document = documents.read(parser);
                    notes.form = name;
                }
            }
            default -> notes.noteMember(name, Json.plain(parser));
        }
    }

    private Object readId() {
        Object value = ExtendedJson.read(parser, json.limits());
        if (value instanceof String || value instanceof Bytes) {
            return value;
        }
        throw Plain.unexpected("an _id that is a string or a $binary", value);
    }

    private Operation readOperation() {
        return switch (Tag.text(parser)) {
            case Names.INSERT -> Operation.CREATE;
            case Names.UPDATE -> Operation.UPDATE;
            case Names.DELETE -> Operation.DELETE;
            default -> throw Json.unexpected(parser, Names.INSERT + ", " + Names.UPDATE + " or " + Names.DELETE);
        };
    }

    private void readTime() {
        Object value =
                parser.isExpectedStartObjectToken() ? ExtendedJson.read(parser, json.limits()) : Json.plain(parser);
        if (value instanceof Long millis && millis >= -LATEST_MILLIS && millis <= LATEST_MILLIS) {
            time = Instant.ofEpochMilli(millis);
        } else if (value == null || value instanceof Long) {
            notes.noteMember(Names.OP_TIME, value);
        } else {
            throw Plain.unexpected("a time in whole milliseconds", value);
        }
    }

    private StructuredData keyOf(Object documentId) {
        try {
            return documents.ids.keyOf(documentId);
        } catch (OpenCdcException e) {
            throw e.atPointer("/" + Names.ID);
        }
    }

    /** A delete goes by its id alone. Whatever else it has is noted as it stands. */
    private Change deletion() {
        if (mutations != null || document != null) {
            Plain.object(json.parse(bytes)).forEach((name, plain) -> {
                if (name.equals(Names.MUTATIONS) || name.equals(notes.form)) {
                    notes.noteMember(name, plain);
                }
            });
            notes.form = null;
            notes.forgetMutations();
        }
        return Change.NONE;
    }

    private Change change(Object documentId, StructuredData key) {
        List<Step> steps = mutations == null ? List.of() : mutations.steps(key);
        if (mutations != null && mutations.document != null) {
            document = mutations.document;
            notes.form = operation == Operation.UPDATE ? Notes.ROOT : null;
        } else if (mutations != null && document != null && steps.isEmpty()) {
            notes.noteMember(Names.MUTATIONS, List.of());
        } else if (mutations != null && document == null) {
            if (operation == Operation.UPDATE) {
                return Change.of(new Patch(steps));
            }
            notes.form = Notes.FIELDS;
            notes.withoutId =
                    steps.stream().noneMatch(step -> step.path().column().equals(Names.ID));
            return Change.of(null, new Patch(steps).applyTo(key));
        }
        StructuredData whole = document != null ? document : inlineDocument();
        notes.withoutId = whole.cell(Names.ID) instanceof ColumnState;
        StructuredData row = documents.rowOf(whole, documentId, key);
        return Change.of(null, steps.isEmpty() ? row : new Patch(steps).applyTo(row));
    }

    /** An unknown member that starts with a dollar may be the document under another name, so it is no field. */
    private StructuredData inlineDocument() {
        if (operation == Operation.UPDATE || notes.members.keySet().stream().anyMatch(name -> name.startsWith("$"))) {
            throw missing(Names.MUTATIONS);
        }
        notes.form = Notes.INLINE;
        notes.members = Map.of();
        return json.read(bytes, documents::read).toBuilder()
                .remove(Names.OP_TYPE)
                .remove(Names.OP_TIME)
                .remove(Names.UNDECODED)
                .build();
    }

    private static OpenCdcException missing(String member) {
        return new OpenCdcException(Kind.MALFORMED, "expected a MapR change record, found no " + member)
                .atPointer("/" + member);
    }
}
