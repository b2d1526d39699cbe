package dev.opencdc4j.dialects.internal.connectjson;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.dialects.internal.rows.SpeltValues;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plans for the rows of one schema block, or for rows without one, by table. */
public final class TablePlans {
    /** How a source spells its values. */
    public enum Style {
        DEBEZIUM,
        /** Debezium's on MySQL or MariaDB. */
        BINLOG,
        /** Conduit's, whose schema block is inferred from the values and adds nothing to them. */
        CONDUIT
    }

    private record Key(@Nullable TableName source, Style style) {}

    private final Json json;
    private final Connector connector;
    private final Catalog catalog;
    private final Predicate<String> notColumn;
    private final @Nullable ConnectSchema row;
    private final Memo<Key, TablePlan> plans;

    /** The plans for rows without a block. Members for which {@code notColumn} holds stay as JSON has them. */
    public TablePlans(Json json, Connector connector, Catalog catalog, Predicate<String> notColumn) {
        this(json, connector, catalog, notColumn, null);
    }

    private TablePlans(
            Json json, Connector connector, Catalog catalog, Predicate<String> notColumn, @Nullable ConnectSchema row) {
        this.notColumn = notColumn;
        this.json = json;
        this.connector = connector;
        this.catalog = catalog;
        this.row = row;
        this.plans = new Memo<>(capacity());
    }

    /** How many tables are remembered. Only shards that are routed to one topic share a block. */
    int capacity() {
        return row == null ? 8192 : 64;
    }

    /** Plans of the same reader for the rows of a block. */
    public TablePlans under(@Nullable ConnectSchema rowSchema) {
        return new TablePlans(json, connector, catalog, notColumn, rowSchema);
    }

    public @Nullable ConnectSchema rowSchema() {
        return row;
    }

    public TablePlan of(@Nullable TableName source, Style style) {
        return plans.get(new Key(source, style), this::plan);
    }

    private TablePlan plan(Key key) {
        Table table = key.source == null ? null : catalog.find(key.source).orElse(null);
        TableShape shape =
                new TableShape(connector, table, key.style == Style.CONDUIT ? null : row, key.style == Style.BINLOG);
        return new TablePlan(json, key.source, shape, field -> {
            if (notColumn.test(field)) {
                return new RowReader.Member(field, Json::plain);
            }
            if (json.isStrict()) {
                Strict.require(key.style != Style.CONDUIT);
                return new StrictValues(shape, connector).member(field);
            }
            return key.style == Style.CONDUIT
                    ? SpeltValues.member(table, field, json.limits())
                    : JsonValues.member(shape, field);
        });
    }
}
