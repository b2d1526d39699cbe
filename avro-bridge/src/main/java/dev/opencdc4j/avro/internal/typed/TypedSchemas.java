package dev.opencdc4j.avro.internal.typed;

import dev.opencdc4j.avro.internal.binary.RowSchemas;
import dev.opencdc4j.avro.internal.binary.SchemaDraft;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The schemas of one table's changes and keys. */
public final class TypedSchemas {
    /** The property of a change's schema that names its table. */
    public static final String TABLE = "opencdc4j.table";

    static final String TABLE_SCHEMA = "opencdc4j.schema";
    static final List<String> PARTS = List.of("key", "before", "after");
    static final List<String> STATES = List.of("ABSENT", "UNAVAILABLE", "VALUE");
    static final List<Operation> OPERATIONS =
            List.of(Operation.CREATE, Operation.UPDATE, Operation.DELETE, Operation.SNAPSHOT);

    private static final String NAMESPACE = "dev.opencdc4j.typed.";

    private TypedSchemas() {}

    public static Schema change(Table table) {
        SchemaDraft draft = new SchemaDraft();
        RowSchemas rows = new RowSchemas(draft);
        Map<String, @Nullable Object> properties =
                SchemaDraft.object(TABLE, table.name().name());
        Optional.ofNullable(table.name().namespace()).ifPresent(schema -> properties.put(TABLE_SCHEMA, schema));
        return SchemaDraft.finish(draft.record(table, name(table, "Change"), properties, () -> {
            List<SchemaDraft.Field> fields = new ArrayList<>();
            fields.add(SchemaDraft.Field.required(
                    "operation",
                    symbols(
                            "Operation",
                            OPERATIONS.stream().map(Object::toString).toList())));
            if (!table.key().isEmpty()) {
                fields.add(SchemaDraft.Field.optional("key", key(table, rows)));
            }
            fields.add(SchemaDraft.Field.optional("before", rows.record(name(table, "Row"), table.columns())));
            fields.add(SchemaDraft.Field.optional("after", rows.record(name(table, "Row"), table.columns())));
            fields.add(SchemaDraft.Field.required(
                    "exceptions", SchemaDraft.object("type", "array", "items", exception(draft))));
            fields.add(SchemaDraft.Field.optional("position", "bytes"));
            fields.add(SchemaDraft.Field.required("metadata", SchemaDraft.object("type", "map", "values", "string")));
            return fields;
        }));
    }

    public static Optional<Schema> key(Table table) {
        return table.key().isEmpty()
                ? Optional.empty()
                : Optional.of(SchemaDraft.finish(key(table, new RowSchemas(new SchemaDraft()))));
    }

    private static Object key(Table table, RowSchemas rows) {
        return rows.record(
                name(table, "Key"),
                table.key().stream()
                        .map(name -> table.columns().get(table.indexOf(name)))
                        .toList());
    }

    private static Object exception(SchemaDraft draft) {
        return draft.record(
                "exception",
                NAMESPACE + "CellException",
                SchemaDraft.object("doc", "A column whose field is null though it is not NULL, or that has no field."),
                () -> List.of(
                        SchemaDraft.Field.required("part", symbols("Part", PARTS)),
                        SchemaDraft.Field.optional("column", "string"),
                        SchemaDraft.Field.required("state", symbols("State", STATES)),
                        SchemaDraft.Field.optional("json", "string"),
                        SchemaDraft.Field.optional("type", "string")));
    }

    private static Object symbols(String name, List<String> symbols) {
        return SchemaDraft.object("type", "enum", "name", NAMESPACE + name, "symbols", symbols);
    }

    private static String name(Table table, String record) {
        return table.name().qualified() + "." + record;
    }
}
