package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Named;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Required;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Debezium 1.4 to 3. */
final class Debezium {
    static final Generation.Description DESCRIPTION = new Generation.Description(
            "debezium",
            "Debezium JSON",
            Value.class,
            Connect.Key.class,
            List.of(
                    """
                    {"before": null, "after": {"id": 41, "total": "B8Y="},
                     "source": {"version": "3.7.1.Final", "connector": "postgresql", "name": "pg", "ts_ms": 1709214307000,
                                "snapshot": "false", "db": "shop", "schema": "public", "table": "orders", "lsn": 24023128},
                     "transaction": null, "op": "c", "ts_ms": 1709214307123}""",
                    "{\"status\": \"END\", \"id\": \"739:24023128\", \"event_count\": 1, \"data_collections\": null}",
                    "{\"ts_ms\": 1709214307123}"));

    private Debezium() {}

    @Says(
            "A message value of a Debezium connector, release 1.4 to 3, with or without its schema block. null is a tombstone.")
    @Keywords("'type': ['object', 'null']")
    @When(fits = Connect.WRAPPED, then = Wrapped.class)
    @When(then = Event.class)
    record Value() {}

    @Says("What JsonConverter writes under schemas.enable=true.")
    record Wrapped(Connect.ConnectSchema schema, Event payload) {}

    @Keywords("'type': ['object', 'null']")
    @When(fits = "'type': 'object', 'required': ['op']", then = Envelope.class)
    @When(fits = "'required': ['ddl']", then = SchemaChange.class)
    @When(fits = "'required': ['status']", then = TransactionMarker.class)
    @When(fits = "'required': ['ts_ms'], 'maxProperties': 1", then = Heartbeat.class)
    @When(then = Envelope.class)
    record Event() {}

    @When(
            has = "op",
            is = {"c", "r"},
            then = Insert.class)
    @When(has = "op", is = "u", then = Update.class)
    @When(has = "op", is = "d", then = Delete.class)
    @When(has = "op", is = "t", then = Truncate.class)
    @When(has = "op", is = "m", then = LogicalMessage.class)
    record Envelope(
            @Required
            @Says("Create, snapshot read, update, delete, truncate or logical message.")
            @Keywords("'enum': ['c', 'r', 'u', 'd', 't', 'm']")
            String op,

            @Required Source source,
            Transaction transaction,

            @Named("ts_ms") @Says("When the connector handled the event, in Unix milliseconds.") @Nullable
            Long millis,

            @Named("ts_us") @Nullable Long micros,
            @Named("ts_ns") @Nullable Long nanos) {}

    @Keywords("'type': 'null'")
    record NoRow() {}

    record Insert(NoRow before, @Required Connect.Row after) {}

    record Update(Connect.OldRow before, @Required Connect.Row after) {}

    record Delete(Connect.OldRow before, NoRow after) {}

    record Truncate(NoRow before, NoRow after) {}

    @Says("What an application wrote with pg_logical_emit_message.")
    record LogicalMessage(@Required Content message) {}

    @Keywords("'type': 'object'")
    record Content(
            @Nullable String prefix,
            @Says("Base64.") @Nullable String content) {}

    @Says("Where and when the change was made. Each connector has members of its own.")
    @Keywords("'type': 'object'")
    record Source(
            @Says("Debezium's release.") @Nullable String version,

            @Says("postgresql, mysql, mariadb and so on.") @Nullable
            String connector,

            @Says("The topic prefix.") @Nullable String name,

            @Named("ts_ms") @Says("The database's time, in Unix milliseconds.") @Nullable
            Long millis,

            @Named("ts_us") @Nullable Long micros,
            @Named("ts_ns") @Nullable Long nanos,

            @Says("true, false, first, last and so on; a boolean in early releases.")
            @Keywords("'type': ['string', 'boolean', 'null']")
            Object snapshot,

            @Nullable String db,
            @Nullable String schema,
            @Nullable String table,
            @Nullable String sequence,

            @Says("The transaction; text on Oracle.") @Keywords("'type': ['integer', 'string', 'null']")
            Object txId,

            @Says("PostgreSQL's log position.") @Nullable Long lsn,
            @Nullable Long xmin,
            @Named("server_id") @Nullable Long serverId,
            @Nullable String gtid,

            @Says("The binlog file of MySQL or MariaDB.") @Nullable
            String file,

            @Nullable Long pos,
            @Nullable Long row,
            @Nullable Long thread,
            @Nullable String query) {}

    @Says("Set under provide.transaction.metadata=true.")
    @Keywords("'type': ['object', 'null']")
    record Transaction(
            @Required String id,
            @Named("total_order") @Nullable Long totalOrder,
            @Named("data_collection_order") @Nullable Long orderInTable) {}

    @Says("A DDL statement from the binlog.")
    record SchemaChange(
            @Required Source source,
            @Nullable String ddl,
            @Nullable String databaseName,
            @Nullable String schemaName,
            @Named("ts_ms") @Nullable Long millis,
            @Nullable List<TableChange> tableChanges) {}

    @Keywords("'type': 'object'")
    record TableChange(
            @Says("CREATE, ALTER or DROP.") String type,
            @Says("The table's quoted name.") String id) {}

    @Says("The start or the end of a transaction.")
    record TransactionMarker(
            @Required @Keywords("'enum': ['BEGIN', 'END']") String status,
            @Required String id,
            @Named("event_count") @Nullable Long eventCount,
            @Named("data_collections") @Nullable List<EventCount> tables,
            @Named("ts_ms") @Nullable Long millis) {}

    @Keywords("'type': 'object'")
    record EventCount(
            @Named("data_collection") @Required String table,
            @Named("event_count") @Required Long count) {}

    @Says("A sign of life.")
    record Heartbeat(@Named("ts_ms") Long millis) {}
}
