package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Also;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Named;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Debezium after ExtractNewRecordState. */
final class DebeziumFlat {
    static final Generation.Description DESCRIPTION = new Generation.Description(
            "debezium-flat",
            "Debezium JSON, flattened",
            Value.class,
            Connect.Key.class,
            List.of(
                    "{\"id\": 41, \"total\": \"B8Y=\"}",
                    "{\"id\": 41, \"total\": \"AA==\", \"__deleted\": \"true\", \"__op\": \"d\", \"__table\": \"orders\"}"));

    private DebeziumFlat() {}

    @Says(
            "A message value of a Debezium connector after ExtractNewRecordState, with or without its schema block. null is a tombstone.")
    @Keywords("'type': ['object', 'null']")
    @When(fits = Connect.WRAPPED, then = Wrapped.class)
    @When(then = Event.class)
    record Value() {}

    @Says("What JsonConverter writes under schemas.enable=true.")
    record Wrapped(Connect.ConnectSchema schema, Event payload) {}

    @Says("A row, or an event that the transformation passes on whole.")
    @Keywords("'type': ['object', 'null']")
    @When(fits = "'type': 'null'", then = Tombstone.class)
    @When(fits = "'anyOf': [{'required': ['__deleted']}, {'required': ['__op']}]", then = Change.class)
    @When(
            fits =
                    "'required': ['op', 'source'], 'properties': {'op': {'enum': ['m', 't']}, 'source': {'type': 'object'}}",
            then = Debezium.Envelope.class)
    @When(
            fits = "'required': ['ddl', 'source'], 'properties': {'source': {'type': 'object'}}",
            then = Debezium.SchemaChange.class)
    @When(
            fits = "'required': ['status', 'id', 'event_count', 'data_collections']",
            then = Debezium.TransactionMarker.class)
    @When(fits = "'required': ['ts_ms'], 'maxProperties': 1", then = Debezium.Heartbeat.class)
    @When(then = BareRow.class)
    record Event() {}

    record Tombstone() {}

    @Says("A row with the fields that the transformation adds, under its default prefix.")
    @When(
            fits = "'required': ['__deleted'], 'properties': {'__deleted': {'enum': ['true', true]}}",
            then = Deleted.class)
    @When(has = "__op", is = "d", then = Deleted.class)
    @When(then = Connect.Row.class)
    record Change(
            @Named("__deleted") @Keywords("'enum': ['true', 'false', true, false]")
            Object deleted,

            @Named("__op") @Keywords("'enum': ['c', 'r', 'u', 'd']")
            Object op,

            @Named("__db") @Nullable String database,
            @Named("__schema") @Nullable String schema,
            @Named("__table") @Nullable String table,
            @Named("__ts_ms") @Nullable Long millis,
            @Named("__source_ts_ms") @Nullable Long sourceMillis,
            @Named("__lsn") @Nullable Long lsn) {}

    @Also(Connect.OldRow.class)
    record Deleted(
            @Named("__deleted") @Keywords("'enum': ['true', true]")
            Object deleted,

            @Named("__op") @Keywords("'const': 'd'") Object op) {}

    @Says("A row without __deleted or __op could be any object, so all that can be said is what it is not.")
    @Keywords("""
            'minProperties': 1,
            'not': {'title': 'a whole event of another dialect', 'anyOf': [
              {'required': ['op', 'source'], 'properties': {'op': {'type': 'string'}, 'source': {'type': 'object'}}},
              {'required': ['position', 'operation', 'payload'], 'properties': {'payload': {'type': 'object'}}},
              {'required': ['data'], 'properties': {'data': {'type': 'object', 'required': ['operation', 'metadata']}}},
              {'required': ['table', 'type', 'data'], 'properties': {'data': {'type': ['object', 'array']}, 'type': {'enum': [
                'insert', 'update', 'delete', 'bootstrap-insert', 'INSERT', 'UPDATE', 'DELETE']}}},
              {'required': ['_id', '$opType']}]}""")
    @Also(Change.class)
    record BareRow() {}
}
