package dev.opencdc4j.kafka.internal.structs;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type;
import dev.opencdc4j.dialects.internal.connect.Logical;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Makes Connect's structs of wire values. It is safe to share between threads. */
public final class StructWriter {
    private final Memo<WireStruct.Shape, Node> nodes = new Memo<>(8192);

    public SchemaAndValue write(WireStruct wire) {
        Struct struct =
                nodes.get(wire.shape(), shape -> new Node(shape.schema())).struct(wire);
        return new SchemaAndValue(struct.schema(), struct);
    }

    /** One schema of a tree, in both forms. */
    private static final class Node {
        final ConnectSchema ours;
        final Node[] children;
        final Schema schema;

        /** A field that is left out must leave the schema too, or a sink would take it for NULL. */
        final Memo<List<@Nullable Schema>, Schema> narrower = new Memo<>(64);

        Node(ConnectSchema ours) {
            this.ours = ours;
            children = ours.element() != null
                    ? new Node[] {new Node(ours.requireElement())}
                    : ours.fields().stream()
                            .map(field -> new Node(field.schema()))
                            .toArray(Node[]::new);
            schema = build(Stream.of(children)
                    .<@Nullable Schema>map(child -> child.schema)
                    .toList());
        }

        private Schema build(List<@Nullable Schema> parts) {
            SchemaBuilder builder = switch (ours.type()) {
                case ARRAY -> SchemaBuilder.array(parts.get(0));
                case MAP -> SchemaBuilder.map(Schema.STRING_SCHEMA, parts.get(0));
                case FLOAT -> SchemaBuilder.float32();
                case DOUBLE -> SchemaBuilder.float64();
                default -> SchemaBuilder.type(Schema.Type.valueOf(ours.type().name()));
            };
            for (int i = 0; i < ours.fields().size(); i++) {
                if (parts.get(i) != null) {
                    builder.field(ours.fields().get(i).name(), parts.get(i));
                }
            }
            return (ours.optional() ? builder.optional() : builder)
                    .name(ours.name().isEmpty() ? null : ours.name())
                    .version(ours.version() == 0 ? null : ours.version())
                    .parameters(ours.parameters())
                    .build();
        }

        Struct struct(WireStruct wire) {
            @Nullable Object[] values = new Object[children.length];
            @Nullable Schema[] schemas = new Schema[children.length];
            boolean usual = true;
            for (int i = 0; i < values.length; i++) {
                Object member = wire.value(i);
                if (member != ColumnState.ABSENT) {
                    values[i] = member == null ? null : children[i].value(member);
                    schemas[i] = values[i] instanceof Struct nested ? nested.schema() : children[i].schema;
                }
                usual &= schemas[i] == children[i].schema;
            }
            Struct struct = new Struct(usual ? schema : narrower.get(Arrays.asList(schemas), this::build));
            Iterator<Field> fields = struct.schema().fields().iterator();
            for (int i = 0; i < values.length; i++) {
                if (schemas[i] != null) {
                    struct.put(fields.next(), values[i]);
                }
            }
            return struct;
        }

        /** Members that only the metadata held are still plain JSON, under the schema that was inferred from it. */
        Object value(Object wire) {
            return switch (ours.type()) {
                case BOOLEAN -> wire;
                case STRING -> wire instanceof String ? wire : JsonOut.text(wire);
                case INT8, INT16, INT32, INT64 -> integer(Plain.integer(wire));
                case FLOAT, DOUBLE -> floating(wire instanceof JsonNumber digits ? digits.toDouble() : (Number) wire);
                case BYTES ->
                    ours.name().equals(Logical.DECIMAL)
                            ? decimal(wire)
                            : wire instanceof byte[] bytes ? bytes.clone() : wire;
                case ARRAY -> Plain.mapElements(Plain.array(wire), children[0]::value);
                case MAP -> Plain.mapValues(Plain.object(wire), (name, member) -> children[0].value(member));
                case STRUCT -> wire instanceof WireStruct nested ? struct(nested) : struct(Plain.object(wire));
            };
        }

        private Struct struct(Map<String, @Nullable Object> members) {
            Struct struct = new Struct(schema);
            for (Field field : schema.fields()) {
                Object member = members.get(field.name());
                struct.put(field, member == null ? null : children[field.index()].value(member));
            }
            return struct;
        }

        @SuppressWarnings("JavaUtilDate") // Connect's own logical types are Dates.
        private Object integer(long number) {
            return switch (ours.name()) {
                case Logical.CONNECT_DATE -> new Date(number * Incoming.MILLIS_A_DAY);
                case Logical.CONNECT_TIME, Logical.CONNECT_TIMESTAMP -> new Date(number);
                default -> {
                    Number narrow = switch (ours.type()) {
                        case INT8 -> (Number) (byte) number;
                        case INT16 -> (Number) (short) number;
                        case INT32 -> (Number) (int) number;
                        default -> (Number) number;
                    };
                    if (narrow.longValue() != number) {
                        throw new OpenCdcException(Kind.LOSS, "Connect's " + ours.type() + " cannot hold " + number);
                    }
                    yield narrow;
                }
            };
        }

        private Object floating(Number number) {
            return ours.type() == Type.FLOAT ? (Object) number.floatValue() : (Object) number.doubleValue();
        }

        private BigDecimal decimal(Object wire) {
            return wire instanceof byte[] unscaled
                    ? Decimal.toLogical(schema, unscaled)
                    : new BigDecimal(wire.toString());
        }
    }
}
