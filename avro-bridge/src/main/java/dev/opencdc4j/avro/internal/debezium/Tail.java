package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.AvroNames;
import dev.opencdc4j.avro.internal.binary.OrNull;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.error.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What follows the rows of an envelope, as a pattern: from one event to the next only its numbers and a few strings
 * change. A tail that fits the pattern is checked and copied, and decoded when its event's metadata is asked for.
 */
final class Tail {
    /** The strings that tell the table and the source. Those with a dot in their name may too. */
    private static final Set<String> STEADY =
            Set.of("version", "connector", "name", "snapshot", "db", "schema", "table", "file");

    private final Envelope sample;
    private final Step[] steps;

    private enum Hole {
        INT,
        LONG,
        TEXT,
        OP,
        NONE
    }

    /** Bytes that stay the same, and what follows them. */
    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Step(byte[] constant, Hole hole) {}

    private Tail(Envelope sample, List<Step> steps) {
        this.sample = sample;
        this.steps = steps.toArray(Step[]::new);
    }

    /** Whether these fields are all that a pattern can follow: strings, integers, and records of those. */
    static boolean canFollow(List<Schema.Field> fields, boolean mayNest) {
        return fields.stream()
                .map(field -> OrNull.of(field.schema()).schema())
                .allMatch(schema -> switch (schema.getType()) {
                    case STRING, INT, LONG -> true;
                    case RECORD -> mayNest && canFollow(schema.getFields(), false);
                    default -> false;
                });
    }

    /** The pattern of {@code bytes}, which are these fields and were decoded as {@code sample}. */
    static Tail of(List<Schema.Field> fields, byte[] bytes, Envelope sample, Limits limits) {
        Learner learner = new Learner(bytes, limits);
        learner.walk(fields, true);
        learner.add(Hole.NONE);
        return new Tail(sample.withoutRows(null), learner.steps);
    }

    private static final class Learner {
        final List<Step> steps = new ArrayList<>();
        final byte[] bytes;
        final AvroIn in;
        int constantStart;

        Learner(byte[] bytes, Limits limits) {
            this.bytes = bytes;
            this.in = new AvroIn(bytes, limits);
        }

        void walk(List<Schema.Field> fields, boolean top) {
            for (Schema.Field field : fields) {
                OrNull union = OrNull.of(field.schema());
                String name = AvroNames.of(field);
                if (union.readIsNull(in)) {
                    continue;
                }
                if (union.is(Schema.Type.RECORD)) {
                    walk(union.schema().getFields(), false);
                } else if (!union.is(Schema.Type.STRING)) {
                    add(union.is(Schema.Type.INT) ? Hole.INT : Hole.LONG);
                } else if (STEADY.contains(name) || name.contains(".")) {
                    in.readString();
                } else {
                    add(top && name.equals("op") ? Hole.OP : Hole.TEXT);
                }
            }
        }

        void add(Hole hole) {
            steps.add(new Step(Arrays.copyOfRange(bytes, constantStart, in.position()), hole));
            switch (hole) {
                case INT, LONG -> in.readLong();
                case TEXT, OP -> in.readString();
                case NONE -> {}
            }
            constantStart = in.position();
        }
    }

    /** The envelope of a row event whose tail plainly fits; else null, and nothing was read. */
    @Nullable
    Envelope match(AvroIn in, Function<byte[], Envelope> decoder) {
        byte[] bytes = in.array();
        int start = in.position();
        int end = start + in.remaining();
        int at = start;
        String op = null;
        for (Step step : steps) {
            int next = at + step.constant.length;
            if (next > end || !isAt(step.constant, bytes, at)) {
                return null;
            }
            at = endOf(step.hole, bytes, next, end);
            if (at < 0) {
                return null;
            } else if (step.hole == Hole.OP) {
                op = at == next + 2 ? rowOp(bytes[next + 1]) : null;
            }
        }
        if (op == null) {
            return null;
        }
        byte[] own = in.readFixed(at - start);
        Envelope envelope = sample.withoutRows(() -> decoder.apply(own));
        envelope.op = op;
        return envelope;
    }

    private static boolean isAt(byte[] constant, byte[] bytes, int at) {
        return constant.length < 2
                ? (constant.length == 0 || bytes[at] == constant[0])
                : Arrays.equals(bytes, at, at + constant.length, constant, 0, constant.length);
    }

    /** The end of an integer that cannot overflow, or of a short ASCII string; -1 for what needs a closer look. */
    private static int endOf(Hole hole, byte[] bytes, int start, int end) {
        if (hole == Hole.NONE || start == end) {
            return hole == Hole.NONE ? start : -1;
        } else if (hole == Hole.INT || hole == Hole.LONG) {
            int last = Math.min(end, start + (hole == Hole.INT ? 4 : 9)) - 1;
            int at = start;
            while (at < last && bytes[at] < 0) {
                at++;
            }
            return bytes[at] < 0 ? -1 : at + 1;
        }
        int stop = start + 1 + bytes[start] / 2;
        int seen = (bytes[start] % 2 != 0 || stop > end) ? -1 : bytes[start];
        for (int at = start + 1; seen >= 0 && at < stop; at++) {
            seen |= bytes[at];
        }
        return seen < 0 ? -1 : stop;
    }

    private static @Nullable String rowOp(byte letter) {
        return switch (letter) {
            case 'c' -> "c";
            case 'u' -> "u";
            case 'd' -> "d";
            case 'r' -> "r";
            default -> null;
        };
    }
}
