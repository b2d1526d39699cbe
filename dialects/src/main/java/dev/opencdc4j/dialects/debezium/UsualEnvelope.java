package dev.opencdc4j.dialects.debezium;

import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.RowEvents;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.model.StructuredData;
import java.util.List;

/** What the {@link Strict} mode asks of an envelope besides its rows. */
final class UsualEnvelope {
    private static final List<String> TEXTS =
            List.of("version", "connector", "name", "db", "schema", "table", "sequence", "gtid", "file", "query");
    private static final List<String> INTEGERS =
            List.of("ts_ms", "ts_us", "ts_ns", "lsn", "xmin", "server_id", "pos", "row", "thread");

    private UsualEnvelope() {}

    static void require(Envelope envelope) {
        StructuredData source = envelope.source.members();
        Strict.require(RowEvents.operation(envelope.op) != null && source.cell("snapshot") instanceof String);
        Strict.requireAll(String.class, source::cell, TEXTS);
        Strict.requireAll(Long.class, source::cell, INTEGERS);
        if (!(source.cell("txId") instanceof String)) {
            Strict.requireAll(Long.class, source::cell, List.of("txId"));
        }
        StructuredData transaction = envelope.transaction;
        if (transaction != null) {
            Strict.require(transaction.cell("id") instanceof String);
            Strict.requireAll(Long.class, transaction::cell, List.of("total_order", "data_collection_order"));
        }
    }
}
