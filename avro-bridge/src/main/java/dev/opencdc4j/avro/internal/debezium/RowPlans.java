package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connectjson.TablePlan;
import dev.opencdc4j.dialects.internal.connectjson.TablePlans;
import dev.opencdc4j.dialects.internal.connectjson.TablePlans.Style;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** How the records of one schema are read as rows or keys of one table. */
final class RowPlans {
    private final Catalog catalog;
    private final Connector connector;
    private final Limits limits;
    private final TablePlans withoutSchema;
    private final Memo<Key, Plan> plans = new Memo<>(16_384);

    private record Key(Schema record, @Nullable TableName source, Style style, boolean isKey) {}

    /**
     * A plan.
     *
     * @param rows reads the records
     * @param table makes events of them, and reads what stays JSON beside Avro: headers and some keys
     */
    record Plan(RowDecoder rows, TablePlan table) {}

    RowPlans(Catalog catalog, Connector connector, Limits limits, TablePlans withoutSchema) {
        this.catalog = catalog;
        this.connector = connector;
        this.limits = limits;
        this.withoutSchema = withoutSchema;
    }

    Plan of(Schema record, @Nullable TableName source, Style style, boolean isKey) {
        return plans.get(new Key(record, source, style, isKey), this::plan);
    }

    private Plan plan(Key key) {
        ConnectSchema row = ConnectSchemas.of(key.record, limits);
        Table table = key.source == null ? null : catalog.find(key.source).orElse(null);
        TableShape shape = new TableShape(connector, table, row, key.style == Style.BINLOG);
        return new Plan(
                new RowDecoder(
                        key.record, shape, key.isKey || key.source == null ? List.of() : shape.unsent(key.source)),
                withoutSchema.under(row).of(key.source, key.style));
    }
}
