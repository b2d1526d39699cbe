package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.it.LostUpstream.Miss;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.Replica;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every recorded stream adds up to the rows that were selected from its database. */
class ReplayMatchesTruthTest {
    /** Rows whose removal has no event: a truncate that Debezium 1.4 drops, and a cascade that MariaDB does not log. */
    private static final Map<String, List<String>> ROWS_LEFT_OVER = Map.of(
            "postgres-shop-1.4.2 order_lines", List.of("[1001, 2]", "[1003, 9]"),
            "mariadb-types t_child", List.of("[10]"));

    static Stream<Arguments> cases() {
        return Recording.all().stream()
                .flatMap(recording -> Arrays.stream(Form.values()).map(form -> Arguments.of(recording, form)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void onlyWhatDebeziumLostIsDifferent(Recording recording, Form form) {
        assertThat(misses(recording, form, 1))
                .filteredOn(miss -> LostUpstream.explaining(miss).isEmpty())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.Recording#all")
    void aStreamDeliveredTwiceGivesTheSameRows(Recording recording) {
        assertThat(misses(recording, Form.WITHOUT_SCHEMA, 2)).isEqualTo(misses(recording, Form.WITHOUT_SCHEMA, 1));
    }

    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.Recording#all")
    void theSchemaBlockChangesNoEvent(Recording recording) {
        Catalog catalog = recording.catalog();
        List<Event> with = recording.events(Form.WITH_SCHEMA, catalog);
        List<Event> without = recording.events(Form.WITHOUT_SCHEMA, catalog);
        for (int i = 0; i < with.size(); i++) {
            if (with.get(i).metadata().table().flatMap(catalog::find).isPresent()) {
                assertThat(without.get(i)).as("line " + (i + 1)).isEqualTo(with.get(i));
            }
        }
    }

    @Test
    void everyKindOfLossOccurs() {
        Set<LostUpstream> seen = EnumSet.noneOf(LostUpstream.class);
        Recording.all().stream()
                .flatMap(recording -> misses(recording, Form.WITH_SCHEMA, 1).stream())
                .forEach(miss -> LostUpstream.explaining(miss).ifPresent(seen::add));
        assertThat(seen).containsExactlyInAnyOrder(LostUpstream.values());
    }

    static List<Miss> misses(Recording recording, Form form, int deliveries) {
        Catalog catalog = recording.catalog();
        List<Event> events = recording.events(form, catalog);
        List<Miss> misses = new ArrayList<>();
        for (String name : recording.tables()) {
            Table table = catalog.find(TableName.of(name)).orElseThrow();
            Replica<StructuredData> replica = Replica.of(table);
            for (int i = 0; i < deliveries; i++) {
                events.forEach(replica::apply);
            }
            List<StructuredData> rows = new ArrayList<>(replica.rows());
            for (Map<String, @Nullable Object> truth : recording.truth(name)) {
                StructuredData row = takeRow(rows, table, truth);
                assertThat(row.layout().names()).containsExactlyElementsOf(truth.keySet());
                int id = Integer.parseInt(String.valueOf(truth.getOrDefault("id", "0")));
                for (Column column : table.columns()) {
                    Object cell = row.cell(column.name());
                    if (cell instanceof ColumnState || !Truth.agrees(column, cell, truth.get(column.name()))) {
                        misses.add(new Miss(recording, table, id, column, cell, truth.get(column.name())));
                    }
                }
            }
            assertThat(rows.stream()
                            .map(row ->
                                    table.key().stream().map(row::get).toList().toString()))
                    .as("rows of " + name + " that the database does not have")
                    .containsExactlyInAnyOrderElementsOf(
                            ROWS_LEFT_OVER.getOrDefault(recording + " " + name, List.of()));
        }
        return misses;
    }

    private static StructuredData takeRow(List<StructuredData> rows, Table table, Map<String, @Nullable Object> truth) {
        List<Column> identity = table.columns().stream()
                .filter(column -> table.key().isEmpty() || table.key().contains(column.name()))
                .toList();
        StructuredData found = rows.stream()
                .filter(row -> identity.stream()
                        .allMatch(column -> Truth.agrees(column, row.get(column.name()), truth.get(column.name()))))
                .findFirst()
                .orElseThrow(() -> new AssertionError(table.name() + " lacks " + truth));
        rows.remove(found);
        return found;
    }
}
