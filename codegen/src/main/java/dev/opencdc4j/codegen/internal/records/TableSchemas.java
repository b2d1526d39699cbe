package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.PrettyJson;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A table's JSON Schema or Avro schema in each dialect that has one. */
public final class TableSchemas {
    private static final List<String> AVRO = List.of("debezium-avro", "opencdc-avro", "typed-avro");

    private final String dialect;
    private final @Nullable Schemas json;

    private TableSchemas(String dialect) {
        this.dialect = dialect;
        this.json = AVRO.contains(dialect) ? null : Schemas.of(dialect);
    }

    /**
     * The schemas of this dialect.
     *
     * @throws OpenCdcException if it has none
     */
    public static TableSchemas of(String dialect) {
        String name = dialect.strip().toLowerCase(Locale.ROOT);
        if (!dialects().contains(name)) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    "there is no schema of the dialect " + OpenCdcException.excerpt(dialect) + "; choose among "
                            + String.join(", ", dialects()));
        }
        return new TableSchemas(name);
    }

    /** The dialects that have schemas, sorted. */
    public static List<String> dialects() {
        return Stream.concat(Schemas.dialects().stream(), AVRO.stream())
                .sorted()
                .toList();
    }

    public String dialect() {
        return dialect;
    }

    public boolean isAvro() {
        return json == null;
    }

    /** The schema of the table's message values. */
    public String value(Table table, Settings settings) {
        if (json != null) {
            return json.value(table, settings);
        }
        return print(
                switch (dialect) {
                    case "debezium-avro" -> AvroSchemas.debeziumValue(table, settings);
                    case "typed-avro" -> AvroSchemas.typedValue(table);
                    default -> AvroSchemas.openCdc();
                });
    }

    /** The schema of its message keys, unless they are not in the dialect's format or it has none in Avro. */
    public Optional<String> key(Table table, Settings settings) {
        if (json != null) {
            return json.describesKeys() ? Optional.of(json.key(table, settings)) : Optional.empty();
        }
        Optional<Schema> schema = switch (dialect) {
            case "debezium-avro" -> AvroSchemas.debeziumKey(table, settings);
            case "typed-avro" -> AvroSchemas.typedKey(table);
            default -> Optional.empty();
        };
        return schema.map(TableSchemas::print);
    }

    /** The schema of message values or keys of any table; none in the dialects whose schemas are a table's. */
    public Optional<String> ofAnyTable(boolean key) {
        if (json != null) {
            return Optional.of(key ? json.key() : json.value());
        }
        return dialect.equals("opencdc-avro") && !key ? Optional.of(print(AvroSchemas.openCdc())) : Optional.empty();
    }

    private static String print(Schema schema) {
        return PrettyJson.of(Json.DEFAULT.parse(schema.toString()));
    }
}
