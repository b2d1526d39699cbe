package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Named;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Required;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maxwell's event. */
final class Maxwell {
    static final Generation.Description DESCRIPTION =
            new Generation.Description("maxwell", "Maxwell event", Value.class, Key.class, List.of("""
                    {"database": "shop", "table": "orders", "type": "update", "ts": 1709214307, "xid": 912, "commit": true,
                     "data": {"id": 41, "total": 19.90, "note": "rush"}, "old": {"note": null}}"""));

    private Maxwell() {}

    @Says("An event of Maxwell's daemon: a change to a row, a step of a bootstrap, or DDL.")
    @Keywords("'type': 'object', 'not': {'required': ['encrypted']}")
    @When(
            has = "type",
            is = {"insert", "bootstrap-insert"},
            then = Insert.class)
    @When(
            has = "type",
            is = {"update", "delete"},
            then = Change.class)
    @When(
            has = "type",
            is = {"bootstrap-start", "bootstrap-complete"},
            then = Marker.class)
    @When(
            has = "type",
            is = {"table-create", "table-alter", "table-drop", "database-create", "database-alter", "database-drop"},
            then = Ddl.class)
    record Value(
            @Nullable String database,
            @Nullable String table,
            @Required @Keywords("""
                    'enum': ['insert', 'update', 'delete', 'bootstrap-start', 'bootstrap-insert', 'bootstrap-complete',
                             'table-create', 'table-alter', 'table-drop', 'database-create', 'database-alter', 'database-drop']""") String type,

            @Says("Unix time: seconds on rows, milliseconds on DDL.") @Nullable
            Long ts,

            @Says("The transaction.") @Nullable Long xid,

            @Says("The row's place in its transaction; the last has commit instead.") @Nullable
            Long xoffset,

            @Nullable Boolean commit,

            @Says("The binlog file and offset, which rows may share.") @Keywords("'pattern': '^.+:[0-9]+$'") @Nullable
            String position,

            @Nullable String gtid,
            @Named("server_id") @Nullable Long serverId,
            @Named("thread_id") @Nullable Long threadId,
            @Named("schema_id") @Nullable Long schemaId,
            @Named("primary_key_columns") @Nullable List<String> keyColumns,
            Binlog.Note opencdc4j) {}

    record Insert(
            @Required String table,
            @Required Binlog.NewRow data,
            @Keywords("'type': 'null'") Object old) {}

    @Says("data is the row after an update, or the row that was deleted.")
    record Change(@Required String table, @Required Binlog.Row data, Binlog.OldRow old) {}

    record Marker(@Required String table) {}

    @Says("def and old are the table's definitions after and before.")
    record Ddl(@Required String sql) {}

    @Says("The message key. Each column of the primary key is a member, pk. and its name in lower case.")
    record Key(@Nullable String database, @Nullable String table) {}
}
