package dev.opencdc4j.dialects.mapr;

import static dev.opencdc4j.model.ColumnState.ABSENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.FieldPath;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.Patch.Action;
import dev.opencdc4j.model.Patch.Step;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.value.Bytes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes one message. */
final class EventPrinter {
    private static final byte[] ID = prepared(Names.ID);
    private static final byte[] OP_TYPE = prepared(Names.OP_TYPE);
    private static final byte[] OP_TIME = prepared(Names.OP_TIME);
    private static final byte[] MUTATIONS = prepared(Names.MUTATIONS);
    private static final byte[] FIELD_PATH = prepared(Names.FIELD_PATH);
    private static final byte[] FIELD_OP = prepared(Names.FIELD_OP);
    private static final byte[] FIELD_VALUE = prepared(Names.FIELD_VALUE);

    /** The event, its array of mutations, and one mutation. */
    private static final int MUTATION_DEPTH = 3;

    private final JsonOut out = JsonOut.plain(1024);
    private final Documents documents;
    private final Limits limits;
    private final Notes notes;
    private final ValuePrinter values;
    private final Object id;
    private final @Nullable Instant time;

    /** The member that has the change; null in a delete. */
    private @Nullable String body;

    private int mutationCount;

    EventPrinter(Documents documents, Limits limits, Losses losses, Notes notes, Object id, @Nullable Instant time) {
        this.documents = documents;
        this.limits = limits;
        this.notes = notes;
        this.values = new ValuePrinter(out, limits, losses, notes);
        this.id = id;
        this.time = time;
    }

    private static byte[] prepared(String name) {
        return JsonOut.plain(0).prepare(name);
    }

    Message delete() {
        start(Names.DELETE);
        return finish();
    }

    Message patch(Patch patch) {
        start(Names.UPDATE);
        startMutations();
        patch.steps().forEach(this::step);
        return endMutations();
    }

    /** An event that sets each field which {@code row} has a value or NULL for, and deletes those {@code gone}. */
    Message fields(String type, StructuredData row, List<String> gone) {
        start(type);
        startMutations();
        if (type.equals(Names.INSERT) && !notes.withoutId && documents.ids.isColumn()) {
            step(new Step(Action.SET, FieldPath.of(Names.ID), row.cell(Names.ID)));
        }
        List<Documents.Member> fields = documents.fields(row.layout());
        for (int slot = 0; slot < fields.size(); slot++) {
            if (isSent(fields.get(slot), row.cell(slot))) {
                startMutation().raw(fields.get(slot).pathAndSet()).name(FIELD_VALUE);
                values.print(fields.get(slot), row.cell(slot), MUTATION_DEPTH);
                endMutation(true);
            }
        }
        gone.forEach(field -> step(new Step(Action.DELETE, FieldPath.of(field), null)));
        return endMutations();
    }

    /** An event that has the whole document, in the form in which it was read. */
    Message document(String type, StructuredData row) {
        String form = Objects.requireNonNullElse(notes.form, Notes.ROOT);
        boolean inserts = type.equals(Names.INSERT);
        if (inserts && form.equals(Notes.FIELDS)) {
            return fields(type, row, List.of());
        }
        start(type);
        if (inserts && form.equals(Notes.INLINE) && notes.members.isEmpty() && !hasDollarNames(row)) {
            members(row, 1);
            return finish();
        } else if (form.equals(Names.DOCUMENT) || form.equals(Names.PLAIN_DOCUMENT)) {
            body = form;
            out.name(form);
            object(row, 2);
            return finish();
        }
        startMutations();
        startMutation().string("").name(FIELD_OP).string(Names.of(Action.SET)).name(FIELD_VALUE);
        object(row, MUTATION_DEPTH + 1);
        endMutation(true);
        return endMutations();
    }

    private static boolean hasDollarNames(StructuredData row) {
        return row.layout().names().stream().anyMatch(name -> name.startsWith("$") && row.cell(name) != ABSENT);
    }

    /** With the id first, no field can be taken for a tag. */
    private void object(StructuredData row, int depth) {
        out.startObject();
        if (!notes.withoutId) {
            id(depth);
        }
        members(row, depth);
        out.endObject();
    }

    private void members(StructuredData row, int depth) {
        List<Documents.Member> fields = documents.fields(row.layout());
        for (int slot = 0; slot < fields.size(); slot++) {
            if (isSent(fields.get(slot), row.cell(slot))) {
                out.name(fields.get(slot).prepared());
                values.print(fields.get(slot), row.cell(slot), depth);
            }
        }
    }

    private static boolean isSent(Documents.Member field, @Nullable Object cell) {
        return !(cell instanceof ColumnState) && !field.name().equals(Names.ID);
    }

    private void id(int depth) {
        out.name(ID);
        values.print(Names.ID, false, Simple.ANY, id, depth);
    }

    private void step(Step step) {
        FieldPath path = step.path();
        limits.checkDepth(path.segments().size());
        startMutation();
        boolean asRead = notes.onMutation(mutationCount).get(Names.FIELD_PATH) instanceof String text
                && !text.isEmpty()
                && documents.target(text).path().equals(path);
        out.value(asRead ? notes.onMutation(mutationCount).get(Names.FIELD_PATH) : PathSyntax.print(path));
        out.name(FIELD_OP).string(Names.of(step.action()));
        if (!step.action().deletes()) {
            out.name(FIELD_VALUE);
            values.print(
                    path.column(),
                    documents.column(path.column()) != null,
                    documents.typeAt(path),
                    step.value(),
                    MUTATION_DEPTH);
        }
        endMutation(!step.action().deletes());
    }

    private void startMutations() {
        body = Names.MUTATIONS;
        out.name(MUTATIONS).startArray();
    }

    /** Leaves the output where the path goes. */
    private JsonOut startMutation() {
        noOps();
        return out.startObject().name(FIELD_PATH);
    }

    private void endMutation(boolean hasValue) {
        Map<String, @Nullable Object> others = notes.onMutation(mutationCount++);
        if (!others.isEmpty()) {
            asides(others, hasValue);
        }
        out.endObject();
    }

    private void asides(Map<String, @Nullable Object> others, boolean hasValue) {
        others.forEach((name, plain) -> {
            if (!name.equals(Names.FIELD_PATH)
                    && !name.equals(Names.FIELD_OP)
                    && !(hasValue && name.equals(Names.FIELD_VALUE))) {
                out.name(name).value(plain);
            }
        });
    }

    private Message endMutations() {
        noOps();
        out.endArray();
        return finish();
    }

    private void noOps() {
        while (Names.NO_OP.equals(notes.onMutation(mutationCount).get(Names.FIELD_OP))) {
            out.value(notes.onMutation(mutationCount++));
        }
    }

    private void start(String type) {
        out.startObject();
        id(1);
        out.name(OP_TYPE).string(type);
        if (time != null) {
            out.name(OP_TIME).number(time.toEpochMilli());
        }
        if (notes.undecoded != null) {
            out.name(Names.UNDECODED).string(notes.undecoded);
        }
    }

    /** The message's key is the id, so that the changes of one row stay in one partition. */
    private Message finish() {
        notes.members.forEach((name, plain) -> {
            if (isAside(name, plain)) {
                out.name(name).value(plain);
            }
        });
        limits.checkMessage(out.endObject().size());
        Message message = Message.of(
                id instanceof Bytes bytes ? bytes.toByteArray() : id.toString().getBytes(UTF_8), out.toBytes());
        return documents.topic == null ? message : message.withTopic(documents.topic);
    }

    /** Metadata may have been edited, and must not change what the event does. */
    private boolean isAside(String name, @Nullable Object plain) {
        return switch (name) {
            case Names.ID, Names.OP_TYPE, Names.UNDECODED -> false;
            case Names.OP_TIME -> time == null;
            case Names.MUTATIONS, Names.DOCUMENT, Names.PLAIN_DOCUMENT ->
                body == null || (!name.equals(body) && (plain == null || plain.equals(List.of())));
            default -> true;
        };
    }
}
