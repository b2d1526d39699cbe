package dev.opencdc4j.avro.internal.binary;

import dev.opencdc4j.value.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles a schema. A record is a {@code Map}; what single values become is the caller's choice. */
public final class Codecs {
    private final Function<Schema, Codec> leaves;
    private final IdentityHashMap<Schema, Codec> records = new IdentityHashMap<>();

    private Codecs(Function<Schema, Codec> leaves) {
        this.leaves = leaves;
    }

    /** Connect's wire values: every integer a {@code Long}, bytes a {@code byte[]}, logical types ignored. */
    public static Codecs wire() {
        return new Codecs(Primitive::of);
    }

    /** The same with {@link Bytes}, so that values are immutable. */
    public static Codecs plain() {
        return new Codecs(LogicalCodecs::plain);
    }

    /** Values of the model, by Avro's logical types. */
    public static Codecs logical() {
        return new Codecs(schema -> LogicalCodecs.of(schema, false));
    }

    /** The same as Conduit means them, for which a time is a length of time. */
    public static Codecs conduit() {
        return new Codecs(schema -> LogicalCodecs.of(schema, true));
    }

    public Codec of(Schema schema) {
        return switch (schema.getType()) {
            case RECORD -> record(schema);
            case ARRAY -> new ArrayCodec(of(schema.getElementType()));
            case MAP -> new MapCodec(of(schema.getValueType()));
            case UNION -> union(schema);
            default -> leaves.apply(schema);
        };
    }

    private Codec union(Schema schema) {
        OrNull orNull = OrNull.of(schema);
        return orNull.nullIndex() >= 0
                ? new OrNullCodec(orNull, of(orNull.schema()))
                : new UnionCodec(schema.getTypes().stream().map(this::of).toList());
    }

    /** A record may contain itself, so it is known before its fields are. */
    private Codec record(Schema schema) {
        Codec known = records.get(schema);
        if (known != null) {
            return known;
        }
        RecordCodec codec = new RecordCodec(new LinkedHashMap<>(), schema.getProp("connect.name") != null);
        records.put(schema, codec);
        schema.getFields().forEach(field -> codec.fields.put(AvroNames.of(field), of(field.schema())));
        return codec;
    }

    private record OrNullCodec(OrNull union, Codec codec) implements Codec {
        @Override
        public @Nullable Object read(AvroIn in) {
            return union.readIsNull(in) ? null : codec.read(in);
        }

        @Override
        public boolean holds(@Nullable Object value) {
            return value == null || codec.holds(value);
        }

        @Override
        public void write(AvroOut out, @Nullable Object value) {
            if (union.writeIsPresent(out, value)) {
                codec.write(out, value);
            }
        }
    }

    private record UnionCodec(List<Codec> branches) implements Codec {
        @Override
        public @Nullable Object read(AvroIn in) {
            return branches.get(in.readIndex(branches.size())).read(in);
        }

        @Override
        public boolean holds(@Nullable Object value) {
            return branches.stream().anyMatch(branch -> branch.holds(value));
        }

        @Override
        public void write(AvroOut out, @Nullable Object value) {
            for (int i = 0; i < branches.size(); i++) {
                if (branches.get(i).holds(value)) {
                    branches.get(i).write(out.writeLong(i), value);
                    return;
                }
            }
            throw Codec.misfit(value, "union");
        }
    }

    private record ArrayCodec(Codec element) implements Codec {
        @Override
        public Object read(AvroIn in) {
            List<@Nullable Object> list = new ArrayList<>();
            in.forEachItem(() -> list.add(element.read(in)));
            return Collections.unmodifiableList(list);
        }

        @Override
        public boolean holds(@Nullable Object value) {
            return value instanceof List<?> list && list.stream().allMatch(element::holds);
        }

        @Override
        public void write(AvroOut out, @Nullable Object value) {
            if (!(value instanceof List<?> list)) {
                throw Codec.misfit(value, "array");
            }
            out.writeItems(list, item -> element.write(out, item));
        }
    }

    private record MapCodec(Codec member) implements Codec {
        @Override
        public Object read(AvroIn in) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            in.forEachItem(() -> map.put(in.readString(), member.read(in)));
            return Collections.unmodifiableMap(map);
        }

        @Override
        public boolean holds(@Nullable Object value) {
            return value instanceof Map<?, ?> map && map.values().stream().allMatch(member::holds);
        }

        @Override
        public void write(AvroOut out, @Nullable Object value) {
            if (!(value instanceof Map<?, ?> map)) {
                throw Codec.misfit(value, "map");
            }
            out.writeItems(
                    map.entrySet(), entry -> member.write(out.writeString((String) entry.getKey()), entry.getValue()));
        }
    }

    /** {@code missingIsNull}: it is one of Connect's named structs, in which the two are the same. */
    private record RecordCodec(Map<String, Codec> fields, boolean missingIsNull) implements Codec {
        @Override
        public Object read(AvroIn in) {
            in.descend();
            in.spend(fields.size());
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            fields.forEach((name, field) -> map.put(name, field.read(in)));
            in.ascend();
            return Collections.unmodifiableMap(map);
        }

        @Override
        public boolean holds(@Nullable Object value) {
            return value instanceof Map<?, ?> map
                    && hasFieldsOf(map)
                    && fields.entrySet().stream()
                            .allMatch(field -> field.getValue().holds(map.get(field.getKey())));
        }

        private boolean hasFieldsOf(Map<?, ?> map) {
            return (missingIsNull || map.size() == fields.size())
                    && fields.keySet().containsAll(map.keySet());
        }

        @Override
        public void write(AvroOut out, @Nullable Object value) {
            if (!(value instanceof Map<?, ?> map) || !hasFieldsOf(map)) {
                throw Codec.misfit(value, "record");
            }
            fields.forEach((name, field) -> field.write(out, map.get(name)));
        }
    }
}
