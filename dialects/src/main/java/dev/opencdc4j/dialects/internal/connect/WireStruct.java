package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.model.ColumnState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct on its way out: a wire value or another struct for each field, or {@code ABSENT} to leave it out. */
public final class WireStruct {
    private final Shape shape;
    private final @Nullable Object[] values;

    /** A struct's schema, compared by identity, so that a writer can keep what it has prepared for it cheaply. */
    public static final class Shape {
        private final ConnectSchema schema;

        public Shape(String name, List<ConnectSchema.Field> fields) {
            this.schema = ConnectSchema.struct(name, fields).required();
        }

        public ConnectSchema schema() {
            return schema;
        }

        /** Takes over the values of the fields, in their order. */
        public WireStruct of(@Nullable Object... values) {
            return new WireStruct(this, values);
        }
    }

    private WireStruct(Shape shape, @Nullable Object[] values) {
        this.shape = shape;
        this.values = values;
    }

    public Shape shape() {
        return shape;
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
