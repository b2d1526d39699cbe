package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.model.ColumnState;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A struct on its way out: a wire value or another struct for each field, or {@code ABSENT} to leave it out. */
public final class WireStruct {
    private final Shape shape;
    private final @Nullable Object[] values;
    private final boolean leavesOut;

    /** A struct's schema, compared by identity, so that a writer can keep what it has prepared for it cheaply. */
    public static final class Shape {
        private final ConnectSchema schema;
        private final int[] nested;

        public Shape(String name, List<ConnectSchema.Field> fields) {
            this.schema = ConnectSchema.struct(name, fields).required();
            this.nested = IntStream.range(0, fields.size())
                    .filter(i -> fields.get(i).schema().type() == ConnectSchema.Type.STRUCT)
                    .toArray();
        }

        public ConnectSchema schema() {
            return schema;
        }

        /** Takes over the values of the fields, in their order. */
        public WireStruct of(@Nullable Object... values) {
            boolean leavesOut = false;
            for (Object value : values) {
                leavesOut |= value == ColumnState.ABSENT;
            }
            for (int field : nested) {
                leavesOut |= values[field] instanceof WireStruct struct && struct.leavesOut;
            }
            return new WireStruct(this, values, leavesOut);
        }
    }

    private WireStruct(Shape shape, @Nullable Object[] values, boolean leavesOut) {
        this.leavesOut = leavesOut;
        this.shape = shape;
        this.values = values;
    }

    public Shape shape() {
        return shape;
    }

    /** Whether it leaves out a field, at any depth. */
    public boolean leavesOut() {
        return leavesOut;
    }

    public int size() {
        return values.length;
    }

    public @Nullable Object value(int index) {
        return values[index];
    }

    /** The value of a field; null also if there is no such field, or it is left out. */
    public @Nullable Object value(String field) {
        List<ConnectSchema.Field> fields = shape.schema.fields();
        for (int i = 0; i < values.length; i++) {
            if (fields.get(i).name().equals(field)) {
                return values[i] == ColumnState.ABSENT ? null : values[i];
            }
        }
        return null;
    }
}
