package dev.opencdc4j.codegen.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    private static List<Shape> shapes(Catalog catalog) {
        Findings findings = new Findings();
        return Shapes.of(new Selection(catalog, Compiled.USUAL, findings).tables(), Compiled.PACKAGE, findings);
    }

    private static Map<String, String> accessors(List<String> columns) {
        Shape.Row row = (Shape.Row) shapes(Catalogs.withColumns(columns)).get(0);
        return row.members().stream()
                .collect(Collectors.toMap(member -> member.column().name(), Shape.Member::accessor));
    }

    private static List<String> classes(String... tables) {
        Catalog catalog = Catalog.of(Stream.of(tables)
                .map(TableName::parse)
                .map(name -> Table.named(name.schema(), name.name()).build())
                .toList());
        return shapes(catalog).stream().map(shape -> shape.name().simpleName()).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "unit_price, unitPrice, UNIT_PRICE",
        "UNIT_PRICE, unitPrice, UNIT_PRICE",
        "UnitPrice, unitPrice, UNIT_PRICE",
        "Unit Price, unitPrice, UNIT_PRICE",
        "customerID, customerId, CUSTOMER_ID",
        "HTTPStatus, httpStatus, HTTP_STATUS",
        "address_2, address2, ADDRESS_2",
        "address2Line, address2Line, ADDRESS2_LINE",
        "I18N_KEY, i18nKey, I18N_KEY",
        "2fa, _2fa, _2FA",
        "_id, id, ID",
        "class, class_, CLASS",
        "hash_code, hashCode_, HASH_CODE",
        "TABLE, table, TABLE_",
        "key, key, KEY",
        "definition, definition, DEFINITION",
        "%, percent, PERCENT",
        "gr\u00f6\u00dfe, gr\u00f6\u00dfe, GR\u00d6SSE",
        "\u540d\u524d, \u540d\u524d, \u540d\u524d_"
    })
    void aColumnGivesAnAccessorAndAConstant(String column, String accessor, String constant) {
        Shape.Member member = ((Shape.Row)
                        shapes(Catalogs.withColumns(List.of(column))).get(0))
                .members()
                .get(0);
        assertThat(List.of(member.accessor(), member.constant())).containsExactly(accessor, constant);
    }

    @ParameterizedTest
    @CsvSource({
        "order_lines, OrderLines",
        "sales.order_lines, OrderLines",
        "record, Record",
        "string, String",
        "key, Key_",
        "tables, Tables_",
        "aux, Aux_",
        "2024_sales, _2024Sales",
        "gr\u00f6\u00dfe, Grosse",
        "\u540d\u524d, U540dU524d"
    })
    void aTableGivesAClass(String table, String className) {
        assertThat(classes(table)).containsExactly(className);
    }

    @Test
    void namesakesAreToldApartByTheirSchemas() {
        assertThat(classes("sales.orders", "hr.orders")).containsExactly("SalesOrders", "HrOrders");
        assertThat(classes("sales.orders", "orders")).containsExactly("SalesOrders", "Orders");
        assertThat(classes("sales.orders", "public.orders")).containsExactly("SalesOrders", "Orders");
        assertThat(classes("sales.Orders", "Orders")).containsExactly("SalesOrders", "Orders");
    }

    @Test
    void collidingNamesDependNeitherOnOrderNorOnLaterRivals() {
        List<String> columns = new ArrayList<>(List.of("userId", "user_id", "USER_ID", "user id", "UserId"));
        Map<String, String> first = accessors(columns);
        assertThat(first).containsEntry("user_id", "userId");
        assertThat(first.values()).doesNotHaveDuplicates();

        columns.add("User_Id");
        for (int seed = 0; seed < 10; seed++) {
            Collections.shuffle(columns, new Random(seed));
            assertThat(accessors(columns)).containsAllEntriesOf(first);
        }
    }

    @Test
    void labelsThatDifferInSymbolsSpellThemOut() {
        ColumnType type = new ColumnType.Enumeration(null, List.of("A+", "A-", "in transit", "", "<=", "PG-13", "18"));
        Shape.Row row = (Shape.Row) shapes(Catalog.of(Catalogs.table("t", List.of(Column.of("kind", type)))))
                .get(0);
        assertThat(((Shape.Labels) row.nested().get(0)).constants().values())
                .containsExactly("A_PLUS", "A_MINUS", "IN_TRANSIT", "EMPTY", "LESS_EQUAL", "PG_13", "_18");
    }

    @Test
    void classesNamedLikeTheLibrarysCompileBesideColumnsNamedLikeItsPackages() {
        List<Column> columns = List.of(
                Column.of("java", new ColumnType.ListOf(ColumnType.TEXT)).notNull(),
                Column.of("dev", new ColumnType.Enumeration("list", List.of("a"))),
                Column.of("org", ColumnType.INT64).notNull(),
                Column.of("key", ColumnType.TEXT),
                Column.of("a", ColumnType.Simple.UUID));
        List<Table> tables = Stream.of(
                        "table", "column", "field", "list", "string", "long", "objects", "catalog", "nullable", "a")
                .map(name ->
                        Catalogs.table(name, columns).toBuilder().key("org").build())
                .toList();
        assertThat(Compiled.of(Catalog.of(tables)).catalog().tables()).isEqualTo(tables);
    }
}
