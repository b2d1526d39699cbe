package dev.opencdc4j.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.error.OpenCdcException;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogTest {
    /** Format version 1. Files like this one must open in every later release. */
    private static final String VERSION_1 = """
            {"formatVersion": 1, "tables": [{
              "schema": "shop", "name": "orders", "database": "postgresql", "key": ["id"],
              "replicaIdentity": "index", "identityColumns": ["total"],
              "aliases": [{"schema": null, "name": "orders_2024"}], "pattern": "shard_\\\\d+\\\\.orders", "comment": "What was bought",
              "columns": [
                {"name": "id", "sqlType": "bigint", "nullable": false, "type": "int64", "default": {"expression": "nextval('s')"}},
                {"name": "total", "sqlType": "numeric(6,2)", "nullable": true, "type": {"kind": "decimal", "precision": 6, "scale": 2},
                 "default": {"value": "9.90"}, "backfill": {}, "formerNames": ["sum"]},
                {"name": "tags", "sqlType": "", "nullable": true,
                 "type": {"kind": "list", "element": {"kind": "enum", "name": "tag", "labels": ["a"]}}, "generated": true}],
              "droppedColumns": [{"name": "at", "sqlType": "", "nullable": true, "type": {"kind": "timestamp_tz", "precision": 3}}]}]}
            """;

    private static final Table ORDERS = Table.named("shop", "orders")
            .database(Database.POSTGRESQL)
            .column(Column.of("id", ColumnType.INT64, "bigint")
                    .notNull()
                    .withDefault(new Default.Expression("nextval('s')")))
            .column(Column.of("total", new ColumnType.Decimal(6, 2), "numeric(6,2)")
                    .withDefault(new Default.Constant(new BigDecimal("9.90")))
                    .withBackfill(Default.NONE)
                    .formerly("sum"))
            .column(Column.of("tags", new ColumnType.ListOf(new ColumnType.Enumeration("tag", List.of("a"))))
                    .asGenerated())
            .droppedColumn(Column.of("at", new ColumnType.Temporal(ColumnType.Temporal.Kind.TIMESTAMP_TZ, 3)))
            .key("id")
            .replicaIdentity(ReplicaIdentity.INDEX, "total")
            .alias(TableName.of("orders_2024"))
            .pattern("shard_\\d+\\.orders")
            .comment("What was bought")
            .build();

    @Test
    void theFirstFormatVersionOpensAndIsWhatIsWritten() {
        assertThat(Catalog.fromJson(VERSION_1)).isEqualTo(Catalog.of(ORDERS));
        assertThat(Catalog.of(ORDERS).toJson()).isEqualToIgnoringWhitespace(VERSION_1);
    }

    @Test
    void aMistakeNamesItsTableAndColumn() {
        assertThatThrownBy(() -> Catalog.fromJson(VERSION_1.replace("\"formerNames\"", "\"former\"")))
                .hasMessageContainingAll("table shop.orders, column total", "\"former\"");
        assertThatThrownBy(() -> Catalog.fromJson(VERSION_1.replace("[\"id\"]", "[\"ID\"]")))
                .hasMessageContaining("column ID");
        assertThatThrownBy(() -> Catalog.fromJson(VERSION_1.replace(": 1,", ": 2,")))
                .hasMessageContaining("format version 2");
    }

    @Test
    void aTableIsFoundByNameThenByAliasOrPatternAndNeverByGuess() {
        Table anywhere = Table.named("orders").build();
        assertThat(Catalog.of(anywhere, ORDERS).find(new TableName("db", "shop", "orders")))
                .contains(ORDERS);
        assertThat(Catalog.of(anywhere, ORDERS).find(TableName.of("audit", "orders")))
                .contains(anywhere);
        assertThat(Catalog.of(ORDERS).find(TableName.of("audit", "orders"))).isEmpty();
        assertThat(Catalog.of(ORDERS).find(TableName.of("shop", "Orders"))).isEmpty();
        assertThat(Catalog.of(ORDERS).find(new TableName("shard_7", null, "orders")))
                .contains(ORDERS);
        assertThat(Catalog.of(ORDERS).find(TableName.of("shop", "orders_2024"))).contains(ORDERS);
        assertThatThrownBy(
                        () -> Catalog.of(ORDERS, Table.named("audit", "orders").build())
                                .find(TableName.of("orders")))
                .hasMessageContaining("several tables");
    }

    @Test
    void jsonThatIsNoCatalogIsAFaultOfTheCatalogAndNotOfTheData() {
        for (String json : List.of("{", "[]", VERSION_1.replace("\"formerNames\"", "\"former\""))) {
            assertThatThrownBy(() -> Catalog.fromJson(json))
                    .isInstanceOfSatisfying(
                            OpenCdcException.class, e -> assertThat(e.kind()).isEqualTo(OpenCdcException.Kind.CATALOG));
        }
    }
}
