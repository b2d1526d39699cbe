package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Named;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Required;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Upsolver's event. */
final class Upsolver {
    static final Generation.Description DESCRIPTION =
            new Generation.Description("upsolver", "Upsolver CDC event", Value.class, null, List.of("""
                    {"time": "2024-02-29 15:45:07",
                     "data": {"operation": "insert", "database_name": "shop", "table_name": "orders",
                              "full_table_name": "shop.orders", "primary_key": "41", "row": {"id": 41, "total": 19.9},
                              "metadata": {"binlog_file_name": "bin.000012", "binlog_file_position": 900, "binlog_row": 0,
                                           "from_snapshot": false, "binlog_timestamp": 1709214307000, "is_delete": false}}}"""));

    private static final String FLAG = "'required': ['metadata'], 'properties': {'metadata': {'type': 'object', ";

    private Upsolver() {}

    @Says(
            "An event of Upsolver's CDC sources for MySQL and PostgreSQL. Deletes, snapshot rows and heartbeats are inferred from the vendor's consumer.")
    @Keywords("'type': 'object'")
    record Value(
            @Required @Says("A clock reading without a zone.")
            String time,

            @Required Data data) {}

    @Keywords("'type': 'object'")
    @When(
            fits = FLAG + "'required': ['is_heartbeat'], 'properties': {'is_heartbeat': {'const': true}}}}",
            then = Heartbeat.class)
    @When(has = "operation", is = "heartbeat", then = Heartbeat.class)
    @When(
            fits = FLAG + "'required': ['is_delete'], 'properties': {'is_delete': {'const': true}}}}",
            then = Delete.class)
    @When(has = "operation", is = "delete", then = UnflaggedDelete.class)
    @When(has = "operation", is = "update", then = Update.class)
    @When(then = Insert.class)
    record Data(
            @Named("database_name") @Nullable String database,

            @Named("schema_name") @Says("On PostgreSQL only.") @Nullable
            String schema,

            @Named("table_name") @Nullable String table,
            @Named("full_table_name") @Nullable String fullName,

            @Named("primary_key") @Says("The key's value, without its column's name.") @Nullable
            String primaryKey,

            @Required Metadata metadata) {}

    record Heartbeat() {}

    @Says("is_delete decides, whatever the operation says.")
    record Delete(
            @Required String operation,
            Connect.OldRow row,
            @Named("old_row") Connect.OldRow oldRow) {}

    record UnflaggedDelete(
            @Keywords("'required': ['is_delete'], 'properties': {'is_delete': {'const': true}}")
            Object metadata) {}

    record Update(
            @Required Connect.Row row, @Named("old_row") Connect.OldRow oldRow) {}

    record Insert(
            @Required @Keywords("'enum': ['insert', 'update', 'delete', 'snapshot', 'read']")
            String operation,

            @Required Connect.Row row,
            @Named("old_row") @Keywords("'type': 'null'") Object oldRow) {}

    @Keywords("'type': 'object'")
    record Metadata(
            @Named("is_delete") @Nullable Boolean isDelete,
            @Named("is_heartbeat") @Nullable Boolean isHeartbeat,
            @Named("from_snapshot") @Nullable Boolean fromSnapshot,

            @Named("binlog_timestamp") @Says("The database's time in Unix milliseconds, on PostgreSQL too.") @Nullable
            Long millis,

            @Named("binlog_file_name") @Nullable String file,
            @Named("binlog_file_position") @Nullable Long position,
            @Named("binlog_row") @Nullable Long row,
            @Says("PostgreSQL's log position.") @Nullable Long lsn) {}
}
