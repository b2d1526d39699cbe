package dev.opencdc4j.codegen.internal.check;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.avro.internal.binary.AvroNames;
import dev.opencdc4j.avro.internal.binary.OrNull;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** What a schema registry says to the schemas that Debezium's Avro converter would register. Avro itself decides. */
final class Registry {
    private final Compatibility level;
    private final Settings connector;

    Registry(Compatibility level, Settings connector) {
        this.level = level;
        this.connector = connector;
    }

    /** The reasons, by column; under the empty name if no column is to blame. */
    Map<String, String> refusals(Table old, Table today) {
        Map<String, String> refusals = new LinkedHashMap<>();
        if (level == Compatibility.NONE) {
            return refusals;
        }
        // The schemas are named after the table's home, which the SQL may leave open.
        String home = Stream.of(today.name().namespace(), old.name().namespace())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(today.database().orElse(Database.POSTGRESQL) == Database.POSTGRESQL ? "public" : "db");
        Table before = old.toBuilder().schema(home).build();
        Table now = today.toBuilder().schema(home).build();
        compare(AvroSchemas.debeziumValue(before, connector), AvroSchemas.debeziumValue(now, connector), "", refusals);
        Optional<Schema> oldKey = AvroSchemas.debeziumKey(before, connector);
        Optional<Schema> newKey = AvroSchemas.debeziumKey(now, connector);
        if (oldKey.isPresent() && newKey.isPresent()) {
            compare(oldKey.get(), newKey.get(), " in the key", refusals);
        }
        return refusals;
    }

    private void compare(Schema old, Schema now, String part, Map<String, String> refusals) {
        if (level != Compatibility.FORWARD) {
            explain(now, old, "under " + level + " the new schema must read the old, but" + part, refusals);
        }
        if (level != Compatibility.BACKWARD) {
            explain(old, now, "under " + level + " the old schema must read the new, but" + part, refusals);
        }
    }

    /** Avro blames a whole union for a fault within it, so the row's fields are tried one by one. */
    private static void explain(Schema reader, Schema writer, String demand, Map<String, String> refusals) {
        if (reads(reader, writer)) {
            return;
        }
        boolean blamed = false;
        for (Schema.Field field : row(reader).getFields()) {
            Schema.Field written = row(writer).getField(field.name());
            if (written == null ? !field.hasDefaultValue() : !reads(field.schema(), written.schema())) {
                blamed = true;
                refusals.putIfAbsent(
                        AvroNames.of(field),
                        demand
                                + (written == null
                                        ? " the field has no default"
                                        : " " + describe(field.schema()) + " does not read "
                                                + describe(written.schema())));
            }
        }
        if (!blamed) {
            refusals.putIfAbsent("", demand + " it does not");
        }
    }

    private static boolean reads(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                        .getType()
                == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
    }

    private static Schema row(Schema envelopeOrKey) {
        return envelopeOrKey.getName().equals("Envelope")
                ? OrNull.of(envelopeOrKey.getField("after").schema()).schema()
                : envelopeOrKey;
    }

    private static String describe(Schema schema) {
        OrNull union = OrNull.of(schema);
        Schema present = union.schema();
        return (union.nullIndex() < 0 ? "" : "nullable ")
                + (present.getType() == Schema.Type.ARRAY
                        ? "array of " + describe(present.getElementType())
                        : present.getName());
    }
}
