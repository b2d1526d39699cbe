package dev.opencdc4j.dialects.internal.connectjson;

import dev.opencdc4j.dialects.internal.connect.ColumnSchemas;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.Logical;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connect.WireColumn;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.dialects.internal.rows.ValueReader;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.table.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** {@link JsonValues} in the {@link Strict} mode: a value must have the very form that the catalog and the settings give. */
public final class StrictValues {
    private final TableShape shape;
    private final Connector connector;

    public StrictValues(TableShape shape, Connector connector) {
        this.shape = shape;
        this.connector = connector;
    }

    /** Requires a field to be named as the settings name its column. */
    public void requireUsualName(String field) {
        Strict.require(shape.table() == null
                || connector.fieldNames().adjust(shape.columnName(field)).equals(field));
    }

    public RowReader.Member member(String field) {
        requireUsualName(field);
        RowReader.Member ordinary = JsonValues.member(shape, field);
        WireColumn column = shape.column(field);
        Column declared = column == null ? null : column.declared();
        if (column == null || declared == null || !ColumnSchemas.isFixed(declared.type())) {
            return ordinary;
        }
        ConnectSchema usual = usualSchema(declared, column.schema());
        Strict.require(isAlike(usual, column.schema()));
        ValueReader reader = usual.element() != null || usual.type() == Type.STRUCT
                ? parser -> column.decode(Objects.requireNonNull(readWire(parser, usual)))
                : parser -> {
                    requireScalar(parser, usual);
                    return ordinary.reader().read(parser);
                };
        Object placeholder = column.placeholder();
        return new RowReader.Member(ordinary.column(), parser -> {
            Object cell = reader.read(parser);
            Strict.require(cell != ColumnState.UNAVAILABLE
                    || (placeholder instanceof String && placeholder.equals(parser.getString())));
            return cell;
        });
    }

    /** Where a setting is not known, the table's schema leaves the form to the event's own block. */
    private ConnectSchema usualSchema(Column column, ConnectSchema stated) {
        try {
            return ColumnSchemas.of(column, connector.modes());
        } catch (OpenCdcException unknownSetting) {
            return stated;
        }
    }

    /** Whether a block's schema is read as the usual one is. Releases differ in the widths of integers and in naming text. */
    private static boolean isAlike(ConnectSchema usual, ConnectSchema stated) {
        boolean sameType = usual.type() == stated.type()
                || (usual.type().isInteger() && stated.type().isInteger());
        boolean sameName = usual.name().equals(stated.name()) || usual.name().equals(Logical.JSON);
        ConnectSchema element = usual.element();
        return sameType
                && sameName
                && Objects.equals(
                        usual.parameters().get("scale"), stated.parameters().get("scale"))
                && (element == null || isAlike(element, stated.requireElement()))
                && usual.fields().stream().allMatch(field -> {
                    ConnectSchema namesake = stated.field(field.name());
                    return namesake == null || isAlike(field.schema(), namesake);
                });
    }

    private @Nullable Object readWire(JsonParser parser, ConnectSchema schema) {
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            Strict.require(schema.optional());
            return null;
        } else if (schema.type() == Type.ARRAY) {
            Strict.require(parser.currentToken() == JsonToken.START_ARRAY);
            List<@Nullable Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(readWire(parser, schema.requireElement()));
            }
            return elements;
        } else if (schema.type() == Type.MAP || schema.type() == Type.STRUCT) {
            Strict.require(parser.currentToken() == JsonToken.START_OBJECT);
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String name; (name = parser.nextName()) != null; ) {
                ConnectSchema member = schema.type() == Type.MAP ? schema.element() : schema.field(name);
                Strict.require(member != null);
                parser.nextToken();
                members.put(name, readWire(parser, Objects.requireNonNull(member)));
            }
            schema.fields()
                    .forEach(field -> Strict.require(field.schema().optional() || members.containsKey(field.name())));
            return members;
        }
        requireScalar(parser, schema);
        return JsonValues.read(parser, schema);
    }

    private boolean isNumericDecimal(ConnectSchema schema) {
        return connector.sendsNumericDecimals() && schema.name().equals(Logical.DECIMAL);
    }

    private void requireScalar(JsonParser parser, ConnectSchema schema) {
        JsonToken token = parser.currentToken();
        boolean integer = token == JsonToken.VALUE_NUMBER_INT;
        Strict.require(
                switch (schema.type()) {
                    case STRING -> token == JsonToken.VALUE_STRING;
                    case INT64 -> integer && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
                    case INT32 -> integer && parser.getNumberType() == JsonParser.NumberType.INT;
                    case INT16 -> integer && parser.getIntValue() == (short) parser.getIntValue();
                    case INT8 -> integer && parser.getIntValue() == (byte) parser.getIntValue();
                    case BOOLEAN -> token.isBoolean();
                    case FLOAT, DOUBLE -> token.isNumeric();
                    case BYTES ->
                        isNumericDecimal(schema)
                                ? token.isNumeric()
                                : (token == JsonToken.VALUE_STRING
                                        && parser.getString().indexOf('\n') < 0);
                    case ARRAY, MAP, STRUCT -> false;
                });
    }
}
