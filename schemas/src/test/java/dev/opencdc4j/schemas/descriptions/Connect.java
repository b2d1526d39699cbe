package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Also;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Required;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Kafka's JsonConverter adds to any key or value, and the rows that a table's schema narrows. */
final class Connect {
    /** A row may have columns called schema and payload, but has others too. */
    static final String WRAPPED = """
            'type': 'object', 'required': ['schema', 'payload'], 'maxProperties': 2,
            'properties': {'schema': {'type': ['object', 'null'], 'required': ['type']}}""";

    private Connect() {}

    @Says("Kafka Connect's description of a value.")
    @Keywords("'type': ['object', 'null']")
    @When(has = "type", is = "map", then = MapSchema.class)
    @When(then = OtherSchema.class)
    record ConnectSchema(
            @Required @Keywords("""
                    'enum': ['boolean', 'int8', 'int16', 'int32', 'int64', 'float', 'double', 'float32', 'float64',
                             'string', 'bytes', 'array', 'map', 'struct']""") String type,
            @Nullable Boolean optional,

            @Says("What the value means, such as io.debezium.time.Date.") @Nullable
            String name,

            @Says("Details of that, such as the scale of a decimal.") @Keywords("'type': ['object', 'null']")
            Object parameters,

            @Nullable List<ConnectField> fields) {}

    record MapSchema(ConnectSchema values) {}

    record OtherSchema(ConnectSchema items) {}

    @Keywords("'type': 'object'")
    @Also(ConnectSchema.class)
    record ConnectField(@Required String field) {}

    @Says("The message key: the columns of the primary key, or what identifies another kind of event.")
    @When(fits = WRAPPED, then = WrappedKey.class)
    @When(then = KeyColumns.class)
    record Key() {}

    record WrappedKey(KeyColumns payload) {}

    @Says("The key's columns. The schema of a table lists them.")
    record KeyColumns() {}

    @Says("The row after the change. The schema of a table lists its columns.")
    @Keywords("'type': 'object'")
    record Row() {}

    @Says("The row before the change. On PostgreSQL, columns outside the replica identity are invented.")
    @Keywords("'type': ['object', 'null']")
    record OldRow() {}
}
