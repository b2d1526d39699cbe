package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.connect.ColumnSchemas;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connect.WireColumn;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.dialects.internal.connect.Zeros;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.value.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The Avro schema of an outgoing struct: without the fields that it leaves out, and with Debezium's defaults. */
final class StructSchemas {
    private final Connector connector;
    private final Memo<Object, Schema> known = new Memo<>(8192);

    StructSchemas(Settings settings) {
        connector = Connector.forWriting(settings, false);
    }

    /** A shape belongs to one table, so that is looked up only the first time. */
    Schema of(WireStruct struct, Supplier<Optional<Table>> table) {
        Set<List<String>> leftOut = struct.leavesOut() ? leftOut(struct, List.of(), new HashSet<>()) : Set.of();
        Object key = leftOut.isEmpty() ? struct.shape() : List.of(struct.shape(), leftOut);
        Schema schema = known.get(key);
        if (schema == null) {
            schema = ConverterSchemas.of(adjusted(
                    struct.shape().schema(), List.of(), leftOut, table.get().orElse(null)));
            known.put(key, schema);
        }
        return schema;
    }

    private static Set<List<String>> leftOut(WireStruct struct, List<String> path, Set<List<String>> found) {
        List<ConnectSchema.Field> fields = struct.shape().schema().fields();
        for (int i = 0; i < struct.size(); i++) {
            if (struct.value(i) == ColumnState.ABSENT) {
                found.add(below(path, fields.get(i)));
            } else if (struct.value(i) instanceof WireStruct nested) {
                leftOut(nested, below(path, fields.get(i)), found);
            }
        }
        return found;
    }

    private static List<String> below(List<String> path, ConnectSchema.Field field) {
        return Stream.concat(path.stream(), Stream.of(field.name())).toList();
    }

    private ConnectSchema adjusted(
            ConnectSchema struct, List<String> path, Set<List<String>> leftOut, @Nullable Table table) {
        boolean isRow = table != null
                && (struct.name().endsWith(".Value") || struct.name().endsWith(".Key"));
        TableShape row = isRow ? new TableShape(connector, table, struct, !isPostgres(table)) : null;
        List<ConnectSchema.Field> fields = new ArrayList<>();
        for (ConnectSchema.Field field : struct.fields()) {
            List<String> place = below(path, field);
            ConnectSchema schema = field.schema();
            if (leftOut.contains(place)) {
                continue;
            } else if (schema.type() == ConnectSchema.Type.STRUCT) {
                schema = path.isEmpty() && row == null ? adjusted(schema, place, leftOut, table) : schema;
            } else if (place.equals(List.of("source", "snapshot"))) {
                schema = withDefault(schema, "false");
            } else if (row != null && schema.element() == null) {
                schema = described(Objects.requireNonNull(row.column(field.name())), isPostgres(table));
            }
            fields.add(schema.as(field.name()));
        }
        return ConnectSchema.struct(struct.name(), fields).withOptional(struct.optional());
    }

    private static boolean isPostgres(@Nullable Table table) {
        return table == null || table.database().orElse(Database.POSTGRESQL) == Database.POSTGRESQL;
    }

    /** MySQL's connector passes a column's comment on. */
    private static ConnectSchema described(WireColumn column, boolean postgres) {
        ConnectSchema schema = withDefault(column.schema(), defaultOf(column, postgres));
        Column declared = column.declared();
        return postgres || declared == null || declared.comment().isEmpty()
                ? schema
                : schema.withParameter(ConverterSchemas.DOC, declared.comment());
    }

    /** For a default that only the database can work out, Debezium states a zero. */
    private static @Nullable Object defaultOf(WireColumn column, boolean postgres) {
        Column declared = column.declared();
        if (declared == null || declared.generated() || !ColumnSchemas.isFixed(declared.type())) {
            return null;
        } else if (declared.defaultValue() instanceof Default.Constant constant) {
            return column.encode(constant.value());
        }
        if (!(declared.defaultValue() instanceof Default.Expression expression)) {
            return null;
        }
        boolean stated = postgres
                ? !expression.sql().regionMatches(true, 0, "GENERATED", 0, "GENERATED".length())
                : !declared.nullable() && declared.type() instanceof ColumnType.Temporal;
        return stated ? Zeros.wireValue(column) : null;
    }

    private static ConnectSchema withDefault(ConnectSchema schema, @Nullable Object wire) {
        boolean spellable = !(wire instanceof Number number) || Double.isFinite(number.doubleValue());
        return new ConnectSchema(
                schema.type(),
                schema.name(),
                schema.optional(),
                schema.parameters(),
                wire instanceof byte[] bytes ? Bytes.adopt(bytes) : spellable ? wire : null,
                schema.fields(),
                schema.element());
    }
}
