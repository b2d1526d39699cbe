package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Also;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Named;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Required;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conduit's record. */
final class OpenCdc {
    static final Generation.Description DESCRIPTION =
            new Generation.Description("opencdc", "Conduit's OpenCDC record", Value.class, Key.class, List.of("""
                    {"position": "cA==", "operation": "update",
                     "metadata": {"opencdc.collection": "orders", "opencdc.readAt": "1709214307123456789"},
                     "key": {"id": 41}, "payload": {"before": null, "after": {"id": 41, "total": "19.90"}}}"""));

    private static final String NANOS = "'title': 'Unix nanoseconds as text', 'pattern': '^([+-]?[0-9]+)?$'";
    private static final String METADATA_HAS =
            "'required': ['metadata'], 'properties': {'metadata': {'type': 'object', ";

    private OpenCdc() {}

    @Says("One change to one row, as Conduit writes its OpenCDC record, version v1, in JSON.")
    @Keywords("'type': 'object'")
    @Also({Images.class, Columns.class})
    record Value(
            @Required
            @Says("Identifies the record within its source.")
            @Keywords("'title': 'base64', 'pattern': '^[A-Za-z0-9+/]*={0,2}$'")
            @Nullable
            String position,

            @Required @Keywords("'enum': ['create', 'update', 'delete', 'snapshot']")
            String operation,

            @Required Metadata metadata,
            @Required Data key,
            @Required Payload payload) {}

    @Keywords("'type': ['object', 'null'], 'additionalProperties': {'type': 'string'}")
    record Metadata(
            @Named("opencdc.collection") @Says("The bare name of the table.")
            String collection,

            @Named("opencdc.createdAt") @Says("When the database made the change.") @Keywords(NANOS)
            String createdAt,

            @Named("opencdc.readAt") @Says("When the connector read it.") @Keywords(NANOS)
            String readAt,

            @Named("opencdc4j.unavailable.after") @Says("A JSON array of the columns that the source did not send.")
            String unavailable,

            @Named("opencdc4j.patch") @Says("An update's steps as JSON, in place of the row after it.")
            String patch,

            @Named("opencdc4j.undecoded") @Says("The dialect in whose encodings the values still are.")
            String undecoded) {}

    @Says("Structured data as an object, or raw data in base64.")
    @Keywords("'type': ['object', 'string', 'null']")
    record Data() {}

    @Keywords("'type': 'object'")
    record Payload(@Required Data before, @Required Data after) {}

    @Says("Which images each operation has.")
    @When(
            has = "operation",
            is = {"create", "snapshot"},
            then = Create.class)
    @When(has = "operation", is = "delete", then = Delete.class)
    @When(fits = METADATA_HAS + "'required': ['opencdc4j.patch']}}", then = Anything.class)
    @When(has = "operation", is = "update", then = Update.class)
    record Images() {}

    record Create(
            @Keywords("'properties': {'before': {'type': 'null'}, 'after': {'type': ['object', 'string']}}")
            Object payload) {}

    record Update(
            @Keywords("'properties': {'after': {'type': ['object', 'string']}}")
            Object payload) {}

    record Delete(
            @Keywords("'properties': {'after': {'type': 'null'}}")
            Object payload) {}

    record Anything() {}

    @Says("The columns, unless their values are still in Debezium's encodings.")
    @When(fits = METADATA_HAS + """
            'anyOf': [{'required': ['opencdc4j.undecoded']}, {'required': ['connector', 'table', 'ts_ms']},
                      {'required': ['kafkaconnect.debezium.source.connector']}]}}""", then = Anything.class)
    @When(then = Spelt.class)
    record Columns() {}

    @When(fits = METADATA_HAS + "'required': ['opencdc4j.unavailable.after']}}", then = Anything.class)
    @When(then = Whole.class)
    record Spelt(Key key, Rows payload) {}

    record Rows(OldRow before, Row after) {}

    record Whole(WholePayload payload) {}

    record WholePayload(WholeRow after) {}

    @Says("A structured key, in the record and as the message key. The schema of a table lists its columns.")
    record Key() {}

    @Says("The schema of a table lists the columns.")
    record Row() {}

    @Says("The schema of a table lists the columns.")
    record OldRow() {}

    @Says("The schema of a table lists the columns that a row must have.")
    record WholeRow() {}
}
