package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.avro.internal.binary.AvroNames;
import dev.opencdc4j.avro.internal.binary.AvroOut;
import dev.opencdc4j.avro.internal.binary.Codec;
import dev.opencdc4j.avro.internal.binary.Codecs;
import dev.opencdc4j.avro.internal.binary.OrNull;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.value.JsonNumber;
import dev.opencdc4j.value.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Writes the structs of one shape under one Avro record, field by field name. The record is as a rule made from the
 * shape; one that the settings chose must have a place of the same meaning for every value.
 */
final class StructEncoder {
    private final WireStruct.Shape shape;
    private final boolean isRow;
    private final Limits limits;
    private final Slot[] slots;
    private final int[] homeless;

    private static final class Slot {
        final String name;
        final int index;
        final OrNull union;
        final Schema.Type type;
        final Codec codec;
        final boolean meansTheSame;
        final boolean sameType;
        /** A value of exactly this class needs no closer look. */
        final Class<?> usual;

        /** Threads may overwrite each other's. */
        @Nullable
        StructEncoder nested;

        Slot(String name, int index, OrNull union, boolean meansTheSame, boolean sameType) {
            this.name = name;
            this.index = index;
            this.union = union;
            this.type = union.schema().getType();
            this.codec = Codecs.wire().of(union.schema());
            this.meansTheSame = meansTheSame;
            this.sameType = sameType;
            this.usual = !meansTheSame
                    ? Void.class
                    : switch (type) {
                        case STRING -> String.class;
                        case LONG -> Long.class;
                        case BYTES -> byte[].class;
                        case BOOLEAN -> Boolean.class;
                        case DOUBLE -> Double.class;
                        default -> Void.class;
                    };
        }
    }

    StructEncoder(WireStruct.Shape shape, Schema record, Limits limits) {
        if (record.getType() != Schema.Type.RECORD) {
            throw Codec.misfit(shape, record.getType().getName());
        }
        this.shape = shape;
        this.limits = limits;
        ConnectSchema own = shape.schema();
        isRow = own.name().endsWith(".Value") || own.name().endsWith(".Key");
        Map<String, Integer> indexes = new HashMap<>();
        own.fields().forEach(field -> indexes.put(field.name(), indexes.size()));
        slots = new Slot[record.getFields().size()];
        for (Schema.Field field : record.getFields()) {
            Integer index = indexes.remove(AvroNames.of(field));
            ConnectSchema theirs = ConnectSchemas.of(field.schema(), limits);
            ConnectSchema ours =
                    index == null ? theirs : own.fields().get(index).schema();
            slots[field.pos()] = new Slot(
                    AvroNames.of(field),
                    index == null ? -1 : index,
                    OrNull.of(field.schema()),
                    !isRow || meansTheSame(ours, theirs),
                    isRow && ours.type() == theirs.type());
        }
        homeless = indexes.values().stream().mapToInt(Integer::intValue).toArray();
    }

    /** Milliseconds are a long as microseconds are, and a decimal of any scale is bytes. */
    private static boolean meansTheSame(ConnectSchema own, ConnectSchema other) {
        ConnectSchema element = own.element();
        ConnectSchema otherElement = other.element();
        return (own.name().equals(other.name()) || (isText(own) && isText(other)))
                && Objects.equals(
                        own.parameters().get("scale"), other.parameters().get("scale"))
                && (element == null || otherElement == null || meansTheSame(element, otherElement))
                && own.fields().stream().allMatch(field -> {
                    ConnectSchema twin = other.field(field.name());
                    return twin == null || meansTheSame(field.schema(), twin);
                });
    }

    private static boolean isText(ConnectSchema schema) {
        return schema.type() == ConnectSchema.Type.STRING && !schema.name().startsWith("io.debezium.time.");
    }

    void write(AvroOut out, WireStruct struct) {
        for (int index : homeless) {
            Object value = struct.value(index);
            if (value != ColumnState.ABSENT && (isRow || value != null)) {
                throw Codec.misfit("a field that the schema lacks")
                        .inColumn(shape.schema().fields().get(index).name());
            }
        }
        for (Slot slot : slots) {
            try {
                Object value = slot.index < 0 ? ColumnState.ABSENT : struct.value(slot.index);
                if (value == null ? slot.union.nullIndex() < 0 : value.getClass() != slot.usual) {
                    write(out, slot, value);
                } else if (slot.union.writeIsPresent(out, value)) {
                    writeUsual(out, value);
                }
            } catch (OpenCdcException e) {
                throw e.inColumn(slot.name);
            }
        }
    }

    private static void writeUsual(AvroOut out, @Nullable Object value) {
        if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof Long number) {
            out.writeLong(number);
        } else if (value instanceof byte[] bytes) {
            out.writeBytes(bytes);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Double number) {
            out.writeDouble(number);
        }
    }

    private void write(AvroOut out, Slot slot, @Nullable Object given) {
        Object value = given == null || given == ColumnState.ABSENT ? standIn(slot, given) : given;
        if (!slot.union.writeIsPresent(out, value)) {
            return;
        } else if (!slot.meansTheSame) {
            throw Codec.misfit("a value that the schema has in another unit, scale or type");
        }
        if (slot.type == Schema.Type.INT && value instanceof Long number && number == number.intValue()) {
            out.writeLong(number);
        } else if (value instanceof WireStruct struct) {
            StructEncoder nested = slot.nested;
            if (nested == null || nested.shape != struct.shape()) {
                slot.nested = nested = new StructEncoder(struct.shape(), slot.union.schema(), limits);
            }
            nested.write(out, struct);
        } else {
            slot.codec.write(out, slot.sameType ? value : wire(value, slot.union.schema()));
        }
    }

    /** What a row lacks is not NULL. What a producer's source block lacks is empty, where it must be something. */
    private @Nullable Object standIn(Slot slot, @Nullable Object given) {
        if (isRow && given != null) {
            throw Codec.misfit("no value for a column of the schema");
        } else if (slot.union.nullIndex() >= 0 || !shape.schema().name().endsWith(".Source")) {
            return null;
        }
        return slot.union.is(Schema.Type.STRING) ? "" : (Object) 0L;
    }

    /** MariaDB's BOOLEAN and REAL have two mappings each, lists may hold structs, and unknown members are plain JSON. */
    private static @Nullable Object wire(@Nullable Object value, Schema schema) {
        Schema.Type type = schema.getType();
        if (type == Schema.Type.BOOLEAN && value instanceof Long number && (number == 0 || number == 1)) {
            return number == 1;
        } else if (type == Schema.Type.FLOAT && value instanceof Double number) {
            return number.equals(Double.valueOf(Spelling.of(number.floatValue())))
                    ? (Object) number.floatValue()
                    : value;
        } else if (type == Schema.Type.DOUBLE && value instanceof Float number) {
            return number.doubleValue();
        } else if (value instanceof JsonNumber number) {
            return number.toDouble();
        } else if (value instanceof List<?> list && schema.getType() == Schema.Type.ARRAY) {
            Schema element = OrNull.of(schema.getElementType()).schema();
            return list.stream()
                    .<@Nullable Object>map(item -> wire(item, element))
                    .toList();
        } else if (value instanceof WireStruct struct) {
            Map<String, @Nullable Object> members = new HashMap<>();
            struct.shape().schema().fields().forEach(field -> members.put(field.name(), struct.value(field.name())));
            return members;
        }
        return value;
    }
}
