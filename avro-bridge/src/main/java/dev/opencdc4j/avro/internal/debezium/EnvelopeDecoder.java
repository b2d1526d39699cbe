package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.AvroNames;
import dev.opencdc4j.avro.internal.binary.Codec;
import dev.opencdc4j.avro.internal.binary.Codecs;
import dev.opencdc4j.avro.internal.binary.OrNull;
import dev.opencdc4j.avro.internal.binary.RowCodec;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.Source;
import dev.opencdc4j.dialects.internal.envelope.Tail;
import dev.opencdc4j.dialects.internal.envelope.Tails;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.StructuredData;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the values of one schema into {@link Envelope}s. */
final class EnvelopeDecoder {
    private final Member[] members;
    private final int membersSeen;

    /** The index of the first member after the images; past the last member if those are not fit for a {@link Tail}. */
    private final int tailStart;

    private final List<Schema.Field> tailFields;
    private final Tails tails = new Tails();

    /** The record of {@code before} and of {@code after}, where there is one. */
    final @Nullable Schema before;

    final @Nullable Schema after;

    private enum Role {
        BEFORE,
        AFTER,
        SOURCE,
        TRANSACTION,
        OP,
        MILLIS,
        MICROS,
        NANOS,
        OTHER
    }

    private record Member(
            String name,
            Role role,
            OrNull union,
            Codec plain,
            @Nullable RowCodec block) {
        boolean isImage() {
            return role == Role.BEFORE || role == Role.AFTER;
        }
    }

    EnvelopeDecoder(Schema record, Limits limits) {

        Codecs plain = Codecs.plain();
        members = record.getFields().stream()
                .map(field -> member(field, plain, limits))
                .toArray(Member[]::new);
        membersSeen = Stream.of(members)
                .filter(member -> member.role != Role.OTHER)
                .mapToInt(member -> 1 << Envelope.MEMBERS.indexOf(member.name))
                .reduce(0, (one, other) -> one | other);
        before = recordOf(Role.BEFORE);
        after = recordOf(Role.AFTER);
        int images = (int) Stream.of(members).takeWhile(Member::isImage).count();
        tailFields = record.getFields().subList(images, members.length);
        boolean regular =
                Stream.of(members).skip(images).noneMatch(member -> member.isImage() || member.role == Role.OTHER);
        tailStart = regular ? images : members.length;
    }

    private static Member member(Schema.Field field, Codecs plain, Limits limits) {
        OrNull union = OrNull.of(field.schema());
        boolean record = union.is(Schema.Type.RECORD);
        boolean number = union.is(Schema.Type.LONG);
        String name = AvroNames.of(field);
        Role role = switch (name) {
            case "before" -> record ? Role.BEFORE : Role.OTHER;
            case "after" -> record ? Role.AFTER : Role.OTHER;
            case "source" -> record ? Role.SOURCE : Role.OTHER;
            case "transaction" -> record ? Role.TRANSACTION : Role.OTHER;
            case "op" -> union.is(Schema.Type.STRING) || union.is(Schema.Type.ENUM) ? Role.OP : Role.OTHER;
            case "ts_ms" -> number ? Role.MILLIS : Role.OTHER;
            case "ts_us" -> number ? Role.MICROS : Role.OTHER;
            case "ts_ns" -> number ? Role.NANOS : Role.OTHER;
            default -> Role.OTHER;
        };
        boolean block = role == Role.SOURCE || role == Role.TRANSACTION;
        return new Member(
                name,
                role,
                union,
                plain.of(union.schema()),
                block ? new RowCodec(union.schema(), plain, limits) : null);
    }

    private @Nullable Schema recordOf(Role role) {
        return Stream.of(members)
                .filter(member -> member.role == role)
                .map(member -> member.union.schema())
                .findFirst()
                .orElse(null);
    }

    /** An image without its decoder is passed over. */
    Envelope read(AvroIn in, @Nullable RowDecoder befores, @Nullable RowDecoder afters) {
        if (tailStart == members.length) {
            Envelope envelope = new Envelope();
            read(in, 0, envelope, befores, afters);
            return envelope;
        }
        StructuredData before = null;
        StructuredData after = null;
        for (int i = 0; i < tailStart; i++) {
            if (members[i].role == Role.BEFORE) {
                before = imageOrNull(in, members[i], befores);
            } else {
                after = imageOrNull(in, members[i], afters);
            }
        }
        Envelope envelope = readTail(in);
        envelope.before = before;
        envelope.after = after;
        return envelope;
    }

    private static @Nullable StructuredData imageOrNull(AvroIn in, Member member, @Nullable RowDecoder rows) {
        try {
            return member.union.readIsNull(in) ? null : image(in, member, rows);
        } catch (OpenCdcException e) {
            throw e.atPointer("/" + member.name);
        }
    }

    private Envelope readTail(AvroIn in) {
        int remaining = in.remaining();
        int start = in.position();
        for (Tail tail : tails.known()) {
            if (tail.length() <= remaining && tail.isAt(in.array(), start)) {
                tails.hit();
                return tail.envelopeAt(in.array(), in.skip(tail.length()));
            }
        }
        Envelope envelope = new Envelope();
        read(in, tailStart, envelope, null, null);
        tails.miss(envelope, () -> AvroTails.of(tailFields, in.bytesSince(start), envelope, in.limits()));
        return envelope;
    }

    private void read(
            AvroIn in, int from, Envelope envelope, @Nullable RowDecoder befores, @Nullable RowDecoder afters) {
        envelope.membersSeen = membersSeen;
        for (int i = from; i < members.length; i++) {
            Member member = members[i];
            try {
                if (!member.union.readIsNull(in)) {
                    switch (member.role) {
                        case BEFORE -> envelope.before = image(in, member, befores);
                        case AFTER -> envelope.after = image(in, member, afters);
                        case SOURCE ->
                            envelope.source = new Source(
                                    Objects.requireNonNull(member.block).read(in));
                        case TRANSACTION ->
                            envelope.transaction =
                                    Objects.requireNonNull(member.block).read(in);
                        case OP -> envelope.op = (String) member.plain.read(in);
                        case MILLIS -> envelope.millis = in.readLong();
                        case MICROS -> envelope.micros = in.readLong();
                        case NANOS -> envelope.nanos = in.readLong();
                        case OTHER -> envelope.putOther(member.name, member.plain.read(in));
                    }
                } else if (member.role == Role.OTHER) {
                    envelope.putOther(member.name, null);
                }
            } catch (OpenCdcException e) {
                throw e.atPointer("/" + member.name);
            }
        }
    }

    private static @Nullable StructuredData image(AvroIn in, Member member, @Nullable RowDecoder rows) {
        if (rows == null) {
            member.plain.read(in);
            return null;
        }
        return rows.read(in);
    }
}
