package dev.opencdc4j.avro;

import dev.opencdc4j.avro.internal.binary.SchemaParser;
import dev.opencdc4j.avro.internal.debezium.DebeziumAvroWriter;
import dev.opencdc4j.avro.internal.opencdc.RecordCodec;
import dev.opencdc4j.avro.internal.typed.TypedSchemas;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.table.Table;
import java.util.Optional;
import org.apache.avro.Schema;

/** The schemas of the Avro dialects. */
public final class AvroSchemas {
    private AvroSchemas() {}

    /** The one schema of {@code opencdc-avro}. */
    public static Schema openCdc() {
        return SchemaParser.parse(RecordCodec.SCHEMA.toString(), Limits.DEFAULT);
    }

    /** The schema of a table's changes in {@code typed-avro}. */
    public static Schema typedValue(Table table) {
        return TypedSchemas.change(table);
    }

    /** The schema of a table's keys in {@code typed-avro}, if it has a key. */
    public static Optional<Schema> typedKey(Table table) {
        return TypedSchemas.key(table);
    }

    /** The envelope that Debezium's Avro converter would register for a table, under the connector's settings. */
    public static Schema debeziumValue(Table table, Settings connector) {
        return DebeziumAvroWriter.schemaOf(table, connector, false).orElseThrow();
    }

    /** The same for its keys, if it has a key. */
    public static Optional<Schema> debeziumKey(Table table, Settings connector) {
        return DebeziumAvroWriter.schemaOf(table, connector, true);
    }
}
