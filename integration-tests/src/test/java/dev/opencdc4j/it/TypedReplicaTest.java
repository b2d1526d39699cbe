package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.it.identity.ByIndex;
import dev.opencdc4j.it.identity.Grown;
import dev.opencdc4j.it.mariadb.TInteger;
import dev.opencdc4j.it.postgres.TDate;
import dev.opencdc4j.it.postgres.TDecimal;
import dev.opencdc4j.it.postgres.TToast;
import dev.opencdc4j.it.shop.Customers;
import dev.opencdc4j.it.shop.OrderLines;
import dev.opencdc4j.it.shop.PageViews;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.typed.Image;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.RowChange;
import dev.opencdc4j.typed.TypedTable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generated records on recorded streams. The expected values are those of each case's SQL. */
class TypedReplicaTest {
    private static <R> List<Event> events(String recording, Form form, TypedTable<R> table) {
        return new Recording(recording).events(form, Catalog.of(table.table()));
    }

    private static <R> Replica<R> replay(String recording, Form form, TypedTable<R> table) {
        Replica<R> replica = Replica.of(table);
        events(recording, form, table).forEach(replica::apply);
        return replica;
    }

    private static <R> List<RowChange<R>> changes(String recording, TypedTable<R> table, Operation operation) {
        return events(recording, Form.WITHOUT_SCHEMA, table).stream()
                .flatMap(event -> table.changeOf(event).stream())
                .filter(change -> change.operation() == operation)
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void afterATruncate(Form form) {
        assertThat(replay("postgres-shop", form, OrderLines.TABLE).rows())
                .containsExactly(
                        new OrderLines((short) 1, 1001, "PEN-01", 3, new BigDecimal("19.99")),
                        new OrderLines((short) 1, 1003, "PAD-A5", 5, new BigDecimal("8.50")));
    }

    @ParameterizedTest
    @EnumSource
    void afterAKeyChangeWithToastColumns(Form form) {
        Replica<TToast> replica = replay("postgres-types", form, TToast.TABLE);
        assertThat(replica.get(new TToast.Key(1))).isEmpty();
        TToast moved = replica.get(new TToast.Key(201)).orElseThrow();
        assertThat(moved.cText()).isEqualTo("long text ".repeat(210));
        assertThat(moved.cIntegers()).containsExactly(1, 2, 3, 4, 5);
        assertThat(moved.cHstore()).containsEntry("key", "abcdefghijklmnopqrstuvwxyz");
    }

    @Test
    void whenTheHalvesOfAKeyChangeCrossPartitions() {
        List<Event> events = new ArrayList<>(events("postgres-types", Form.BARE_VALUES, TToast.TABLE));
        events.removeIf(event -> TToast.TABLE.changeOf(event).isEmpty());
        Collections.swap(events, events.size() - 2, events.size() - 1);
        Replica<TToast> replica = Replica.of(TToast.TABLE);
        events.subList(0, events.size() - 1).forEach(replica::apply);
        assertThatThrownBy(replica::rows).hasMessageContaining("column c_text").hasMessageContaining("did not send");

        replica.apply(events.get(events.size() - 1));
        assertThat(replica.get(new TToast.Key(201)).orElseThrow().cText()).isEqualTo("long text ".repeat(210));
    }

    @ParameterizedTest
    @EnumSource
    void afterADeleteUnderUsingIndex(Form form) {
        assertThat(replay("postgres-identity", form, ByIndex.TABLE).rows())
                .containsExactlyInAnyOrder(new ByIndex(1, "a", "edited"), new ByIndex(2, "bb", "second"));
    }

    @ParameterizedTest
    @EnumSource
    void afterARenamedAndAnAddedColumn(Form form) {
        assertThat(replay("postgres-identity", form, Grown.TABLE).rows())
                .containsExactly(new Grown(1, "old", 5), new Grown(2, "new", 5));
    }

    @ParameterizedTest
    @EnumSource
    void withoutAKeyEvenIfEveryEventComesTwice(Form form) {
        Replica<PageViews> twice = Replica.of(PageViews.TABLE);
        events("postgres-shop", form, PageViews.TABLE).forEach(event -> {
            twice.apply(event);
            twice.apply(event);
        });
        assertThat(twice.rows())
                .containsExactlyInAnyOrderElementsOf(
                        replay("postgres-shop", form, PageViews.TABLE).rows())
                .extracting(PageViews::path, view -> view.viewedAt().toString())
                .contains(tuple("/basket", "2024-04-01T15:00:00.000001"), tuple("/pay", "2024-04-01T15:04"))
                .hasSameSizeAs(new Recording("postgres-shop").truth("page_views"));
    }

    @Test
    void anInventedOldRowIsNeverBuilt() {
        RowChange<Customers> delete =
                changes("postgres-shop", Customers.TABLE, Operation.DELETE).get(1);
        Image<Customers> before = delete.beforeImage().orElseThrow();
        assertThat(delete.key()).isEqualTo(new Customers.Key(2));
        assertThat(before.get(Customers.ID)).isEqualTo(2);
        assertThat(before.state(Customers.EMAIL)).isEqualTo(ColumnState.UNAVAILABLE);
        assertThatThrownBy(delete::before)
                .hasMessageContaining("table customers, column email")
                .hasMessageContaining("applyTo");
    }

    @Test
    void anInventedKeyIsNeverGiven() {
        RowChange<ByIndex> delete =
                changes("postgres-identity", ByIndex.TABLE, Operation.DELETE).get(1);
        assertThat(delete.hasKey()).isFalse();
        assertThat(delete.beforeImage().orElseThrow().get(ByIndex.CODE)).isEqualTo("c");
        assertThatThrownBy(delete::key).hasMessageContaining("USING INDEX");
    }

    @Test
    void anUpdateWithoutItsToastValueMergesOntoThePreviousRow() {
        Customers ada = changes("postgres-shop", Customers.TABLE, Operation.SNAPSHOT)
                .get(0)
                .after()
                .orElseThrow();
        RowChange<Customers> update =
                changes("postgres-shop", Customers.TABLE, Operation.UPDATE).get(1);
        assertThatThrownBy(update::after).hasMessageContaining("column bio");
        assertThat(update.applyTo(ada))
                .extracting(Customers::email, Customers::bio)
                .containsExactly("ada.quill@example.com", ada.bio());
        assertThat(update.changedFrom(ada)).containsExactly(Customers.EMAIL);
        assertThatThrownBy(update::changed).hasMessageContaining("changedFrom");
    }

    @Test
    void theCreateOfAKeyChangeKnowsThePreviousKey() {
        assertThat(changes("postgres-shop", OrderLines.TABLE, Operation.CREATE))
                .filteredOn(change -> change.previousKey().isPresent())
                .extracting(change -> change.previousKey().orElseThrow(), RowChange::key)
                .containsExactly(tuple(new OrderLines.Key(1003, (short) 2), new OrderLines.Key(1003, (short) 9)));
    }

    @Test
    void infinitiesAreTheTypesExtremes() {
        TDate infinite = replay("postgres-types", Form.WITHOUT_SCHEMA, TDate.TABLE)
                .get(new TDate.Key(106))
                .orElseThrow();
        assertThat(List.of(infinite.cDate(), infinite.cTs(), infinite.cTs3(), infinite.cTstz()))
                .isEqualTo(List.of(LocalDate.MAX, LocalDateTime.MAX, LocalDateTime.MAX, Instant.MAX));
    }

    @Test
    void whatAJavaTypeCannotHoldFailsOnlyTheTypedView() {
        RowChange<TInteger> two =
                changes("mariadb-types", TInteger.TABLE, Operation.CREATE).get(2);
        assertThat(two.afterImage().orElseThrow().get(TInteger.C_BIGINT_U))
                .isEqualTo(new BigInteger("18446744073709551615"));
        assertThat(two.afterImage().orElseThrow().data().get("c_boolean")).isEqualTo((byte) 2);
        assertThatThrownBy(two::after)
                .isInstanceOfSatisfying(
                        OpenCdcException.class,
                        e -> assertThat(e.kind()).isEqualTo(OpenCdcException.Kind.UNREPRESENTABLE))
                .hasMessageContaining("column c_boolean: a boolean cannot hold 2");

        RowChange<TDecimal> nan = changes("postgres-types-string", TDecimal.TABLE, Operation.CREATE)
                .get(3);
        assertThatThrownBy(nan::after).hasMessageContaining("a BigDecimal cannot hold NaN");
    }
}
