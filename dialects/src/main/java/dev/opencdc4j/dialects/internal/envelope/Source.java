package dev.opencdc4j.dialects.internal.envelope;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.TableName;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An envelope's {@code source} block, as plain JSON values. What dialects share becomes neutral metadata, and the
 * other members go under {@code debezium.source.}. A member with a dot in its name is a metadata entry already: that
 * is how Conduit, and our writer, carry what Debezium has no place for.
 */
public final class Source {
    public static final Source NONE = new Source(StructuredData.of(Map.of()));

    static final String PREFIX = "debezium.source.";
    /** Put before a metadata key that would not pass for one. */
    static final String ESCAPE = "metadata.";

    private static final Set<String> NEUTRAL = Set.of("connector", "db", "schema", "table", "ts_ms", "ts_us", "ts_ns");

    private final StructuredData members;

    // What is asked of every event. Many events may share one source; see Envelope.withoutRows.
    private final @Nullable String connector;
    private final @Nullable TableName table;
    private final boolean conduits;
    final @Nullable String invented;
    final @Nullable String ownPosition;

    public Source(StructuredData members) {
        this.members = members;
        connector = text("connector");
        table = namedTable();
        conduits = !has("table") && areConduitsEntries(members.asMap());
        invented = text(Envelope.INVENTED);
        ownPosition = members.cell(Envelope.POSITION) instanceof String own ? own : null;
    }

    private static boolean areConduitsEntries(Map<String, @Nullable Object> members) {
        return !members.isEmpty()
                && members.entrySet().stream()
                        .allMatch(member ->
                                member.getValue() instanceof String && !SourceFields.isMember(member.getKey()));
    }

    public StructuredData members() {
        return members;
    }

    public @Nullable String connector() {
        return connector;
    }

    public void refuseMongoDb() {
        if ("mongodb".equals(connector)) {
            throw new OpenCdcException(
                    Kind.MALFORMED,
                    "this is an event of Debezium's MongoDB connector, whose documents opencdc4j does not read; it reads"
                            + " the connectors for PostgreSQL, MySQL, MariaDB, SQL Server and Oracle");
        }
    }

    /** Whether the rows come from MySQL or MariaDB. */
    public boolean isBinlog() {
        return "mysql".equals(connector) || "mariadb".equals(connector) || members.cell("pos") instanceof Long;
    }

    /** Conduit's {@code debezium/json} format has a record's metadata here, and spells values as OpenCDC JSON does. */
    public boolean isConduits() {
        return conduits;
    }

    /** Whether members are metadata entries, which may then hold the log position or the time. */
    boolean hasCarriedEntries() {
        return has(MetadataKey.LOG_OFFSET.name()) || has(MetadataKey.CREATED_AT.name());
    }

    private boolean has(String member) {
        return members.cell(member) != ColumnState.ABSENT;
    }

    public @Nullable TableName table() {
        return table;
    }

    private @Nullable TableName namedTable() {
        String name = text("table");
        if (name != null) {
            return new TableName(text("db"), text("schema"), name);
        }
        String collection = text(MetadataKey.COLLECTION.name());
        return collection == null
                ? null
                : new TableName(text(MetadataKey.DATABASE.name()), text(MetadataKey.SCHEMA.name()), collection);
    }

    /** SQL Server's and Oracle's positions are too wide for an offset, so they are text that sorts in their order. */
    @Nullable
    LogPosition log() {
        if (members.cell("lsn") instanceof Long lsn) {
            return LogPosition.ofLsn(lsn);
        } else if (members.cell("pos") instanceof Long offset && members.cell("file") instanceof String file) {
            return new LogPosition(file, offset, number("row"));
        } else if (members.cell("commit_lsn") instanceof String commit) {
            return new LogPosition(commit + "/" + members.cell("change_lsn"), 0, number("event_serial_no"));
        } else if (members.cell("scn") instanceof String scn) {
            return new LogPosition(
                    "0".repeat(Math.max(0, 20 - scn.length())) + scn + "/" + text("rs_id"), number("ssn"), 0);
        }
        return null;
    }

    @Nullable
    Instant createdAt() {
        return time(number("ts_ms"), number("ts_us"), number("ts_ns"));
    }

    /** The finest of three readings of one clock, where 0 is none. */
    static @Nullable Instant time(long millis, long micros, long nanos) {
        if (nanos != 0) {
            return Instant.ofEpochSecond(0, nanos);
        } else if (micros != 0) {
            return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000);
        }
        return millis == 0 ? null : Instant.ofEpochMilli(millis);
    }

    /** Adds all but the table, the log position and the time. {@code snapshot}: the event's operation says as much. */
    void describe(Metadata.Builder metadata, boolean snapshot) {

        boolean logged = members.cell("lsn") instanceof Long
                || (members.cell("pos") instanceof Long && members.cell("file") instanceof String);
        metadata.put(MetadataKey.CONNECTOR, connector())
                .put(MetadataKey.DATABASE, text("db"))
                .put(MetadataKey.SCHEMA, text("schema"));
        members.forEachCell((name, value) -> {
            if (value == null || NEUTRAL.contains(name)) {
                return;
            }
            String text = value instanceof String string
                    ? string
                    : value instanceof Long ? value.toString() : JsonOut.text(value);
            if (conduits || name.indexOf('.') >= 0) {
                metadata.put(!conduits && name.startsWith(ESCAPE) ? name.substring(ESCAPE.length()) : name, text);
                return;
            }
            switch (name) {
                case "txId", "gtid" -> metadata.put(MetadataKey.TRANSACTION, text);
                case "lsn", "file", "pos", "row" -> metadata.put(PREFIX + name, logged ? null : text);
                case "snapshot" ->
                    metadata.put(PREFIX + name, text.equals(String.valueOf(snapshot)) ? null : text)
                            .put(MetadataKey.SNAPSHOT_START, text.startsWith("first") ? true : null)
                            .put(MetadataKey.SNAPSHOT_END, text.startsWith("last") ? true : null);
                case "commit_lsn" -> metadata.put(PREFIX + name, text).put(MetadataKey.TRANSACTION, text);
                default -> metadata.put(PREFIX + name, text);
            }
        });
    }

    /** A member's text, unless it is empty. */
    public @Nullable String text(String member) {
        return members.cell(member) instanceof String text && !text.isEmpty() ? text : null;
    }

    private long number(String member) {
        return members.cell(member) instanceof Long number ? number : 0;
    }
}
