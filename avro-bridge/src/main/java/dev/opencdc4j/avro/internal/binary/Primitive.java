package dev.opencdc4j.avro.internal.binary;

import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A single value as it is on the wire. One class for all types, so that a row's loop calls one method. */
final class Primitive implements Codec {
    private final Schema schema;
    private final Schema.Type type;

    private Primitive(Schema schema) {
        this.schema = schema;
        this.type = schema.getType();
    }

    static Primitive of(Schema schema) {
        return new Primitive(schema);
    }

    @Override
    public @Nullable Object read(AvroIn in) {
        return switch (type) {
            case STRING -> in.readString();
            case LONG -> in.readLong();
            case INT -> (long) in.readInt();
            case BYTES -> in.readBytes();
            case BOOLEAN -> in.readBoolean();
            case DOUBLE -> in.readDouble();
            case FLOAT -> in.readFloat();
            case FIXED -> in.readFixed(schema.getFixedSize());
            case ENUM ->
                schema.getEnumSymbols().get(in.readIndex(schema.getEnumSymbols().size()));
            default -> null;
        };
    }

    @Override
    public boolean holds(@Nullable Object value) {
        return switch (type) {
            case STRING -> value instanceof String;
            case LONG -> value instanceof Long;
            case INT -> value instanceof Long number && number == number.intValue();
            case BYTES -> value instanceof byte[];
            case BOOLEAN -> value instanceof Boolean;
            case DOUBLE -> value instanceof Double;
            case FLOAT -> value instanceof Float;
            case FIXED -> value instanceof byte[] bytes && bytes.length == schema.getFixedSize();
            case ENUM -> value instanceof String symbol && schema.hasEnumSymbol(symbol);
            default -> value == null;
        };
    }

    @Override
    public void write(AvroOut out, @Nullable Object value) {
        if (!holds(value)) {
            throw Codec.misfit(value, type.getName());
        } else if (value == null) {
            return;
        }
        switch (type) {
            case STRING -> out.writeString((String) value);
            case LONG, INT -> out.writeLong((Long) value);
            case BYTES -> out.writeBytes((byte[]) value);
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case DOUBLE -> out.writeDouble((Double) value);
            case FLOAT -> out.writeFloat((Float) value);
            case FIXED -> out.writeFixed((byte[]) value);
            default -> out.writeLong(schema.getEnumOrdinal((String) value));
        }
    }
}
