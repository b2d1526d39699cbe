package dev.opencdc4j.kafka.internal.structs;

import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.Source;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads the values of one schema into {@link Envelope}s, but for their rows. */
final class StructEnvelopes {
    private final @Nullable Field before;
    private final @Nullable Field after;
    private final @Nullable Block source;
    private final @Nullable Block transaction;
    private final @Nullable Field op;
    private final @Nullable Field millis;
    private final @Nullable Field micros;
    private final @Nullable Field nanos;
    private final List<Field> others;
    private final int membersSeen;

    /** A struct that is kept as plain values. */
    private static final class Block {
        final Field field;
        final Field[] members;
        final RowLayout layout;

        Block(Field field) {
            this.field = field;
            members = field.schema().fields().toArray(Field[]::new);
            layout = RowLayout.of(Stream.of(members).map(Field::name).toList());
        }

        @Nullable
        StructuredData read(Struct envelope) {
            if (!(envelope.get(field) instanceof Struct block)) {
                return null;
            }
            @Nullable Object[] cells = new Object[members.length];
            for (int slot = 0; slot < cells.length; slot++) {
                cells[slot] = Incoming.plain(members[slot].schema(), block.get(members[slot]));
            }
            return layout.adopt(cells);
        }
    }

    StructEnvelopes(Schema schema) {
        before = member(schema, "before", Schema.Type.STRUCT);
        after = member(schema, "after", Schema.Type.STRUCT);
        source = block(schema, "source");
        transaction = block(schema, "transaction");
        op = member(schema, "op", Schema.Type.STRING);
        millis = member(schema, "ts_ms", Schema.Type.INT64);
        micros = member(schema, "ts_us", Schema.Type.INT64);
        nanos = member(schema, "ts_ns", Schema.Type.INT64);
        others = schema.fields().stream()
                .filter(field -> !Envelope.MEMBERS.contains(field.name()))
                .toList();
        membersSeen = Envelope.MEMBERS.stream()
                .filter(name -> schema.field(name) != null)
                .mapToInt(name -> 1 << Envelope.MEMBERS.indexOf(name))
                .sum();
    }

    private static @Nullable Field member(Schema schema, String name, Schema.Type type) {
        Field field = schema.field(name);
        return field != null && field.schema().type() == type ? field : null;
    }

    private static @Nullable Block block(Schema schema, String name) {
        Field field = member(schema, name, Schema.Type.STRUCT);
        return field == null ? null : new Block(field);
    }

    Envelope read(Struct value) {
        Envelope envelope = new Envelope();
        envelope.membersSeen = membersSeen;
        StructuredData members = source == null ? null : source.read(value);
        envelope.source = members == null ? Source.NONE : new Source(members);
        envelope.transaction = transaction == null ? null : transaction.read(value);
        envelope.op = op == null ? null : (String) value.get(op);
        envelope.millis = number(value, millis);
        envelope.micros = number(value, micros);
        envelope.nanos = number(value, nanos);
        for (Field field : others) {
            envelope.putOther(field.name(), Incoming.plain(field.schema(), value.get(field)));
        }
        return envelope;
    }

    private static long number(Struct value, @Nullable Field field) {
        return field != null && value.get(field) instanceof Long number ? number : 0;
    }

    @Nullable
    Struct before(Struct value) {
        return before == null ? null : (Struct) value.get(before);
    }

    @Nullable
    Struct after(Struct value) {
        return after == null ? null : (Struct) value.get(after);
    }

    /** The name of the rows' struct, if it has one. */
    @Nullable
    String rowName() {
        return after == null ? null : after.schema().name();
    }
}
