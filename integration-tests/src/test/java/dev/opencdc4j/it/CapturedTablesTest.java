package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.TypedTable;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Spelling;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Records that are generated from a recording's own events or Avro schemas read it to the database's truth. */
class CapturedTablesTest {
    private enum Source {
        KCAT,
        AVSC
    }

    private record Case(Recording recording, Source source) {}

    /** What a schema does not tell: the SQL type, and words of the warning that says so. */
    private static final Map<String, String> UNTOLD = Map.of(
            "bigint unsigned.*", "BIGINT UNSIGNED",
            "(numeric|decimal|money|weight|bytea|.*blob|(var)?binary).*", "handling mode",
            "hstore", "hstore",
            "bit varying.*", "varbit",
            "float\\(.*", "a string or a double");

    @TempDir
    static Path folder;

    private static final Map<Case, Sources.Result> SOURCES = new LinkedHashMap<>();

    @SuppressWarnings("NullAway.Init")
    private static GeneratedRecords records;

    @BeforeAll
    static void generate() throws IOException {
        for (Recording recording : Recording.all()) {
            SOURCES.put(new Case(recording, Source.KCAT), Sources.read(List.of(kcat(recording)), null));
            if (Files.exists(recording.file("avro"))) {
                SOURCES.put(new Case(recording, Source.AVSC), Sources.read(List.of(recording.file("avro")), null));
            }
        }
        records = new GeneratedRecords(
                folder, SOURCES.values().stream().map(Sources.Result::catalog).toList());
    }

    private static Path kcat(Recording recording) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Message message : recording.messages(Form.WITH_SCHEMA)) {
            Map<String, @Nullable Object> line = new LinkedHashMap<>();
            line.put("topic", message.topic().orElseThrow());
            line.put("key", message.key() == null ? null : new String(message.key(), UTF_8));
            line.put("payload", message.value() == null ? null : new String(message.value(), UTF_8));
            lines.add(JsonOut.text(line));
        }
        return Files.write(folder.resolve(recording + ".jsonl"), lines);
    }

    static Stream<Arguments> cases() {
        return SOURCES.keySet().stream()
                .flatMap(
                        each -> Stream.of(Form.WITH_SCHEMA, Form.WITHOUT_SCHEMA).map(form -> Arguments.of(each, form)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyValueIsTheTruthOrTheUserIsTold(Case each, Form form) {
        Recording recording = each.recording;
        Sources.Result sources = Objects.requireNonNull(SOURCES.get(each));
        List<TypedTable<Object>> typed = records.of(sources.catalog());
        List<Event> events = recording.events(
                form, Catalog.of(typed.stream().map(TypedTable::table).toList()));
        Catalog sql = recording.catalog();
        List<Event> bySql = recording.events(form, sql);
        List<String> wrong = new ArrayList<>();
        int compared = 0;
        for (String name : recording.tables()) {
            Table real = sql.find(TableName.of(name)).orElseThrow();
            TypedTable<Object> table = typed.stream()
                    .filter(one -> one.table().name().name().equals(name))
                    .findFirst()
                    .orElse(null);
            if (table == null) {
                if (each.source == Source.KCAT) {
                    assertThat(bySql)
                            .as(name)
                            .noneMatch(event -> event.metadata()
                                    .table()
                                    .filter(source -> source.name().equals(name))
                                    .isPresent());
                } else if (sources.catalog()
                        .find(TableName.of(name.replace(' ', '_')))
                        .isPresent()) {
                    assertThat(warnings(sources)).contains("RENAME TO");
                    compared++;
                }
                continue;
            }
            if (each.source == Source.KCAT || !real.key().isEmpty()) {
                assertThat(table.table().key()).hasSameElementsAs(real.key());
            }
            if (name.matches("by_code|visits")) {
                assertThat(warnings(sources)).contains("USING INDEX", "partition");
                continue;
            }
            Replica<Object> replica = Replica.of(table);
            events.forEach(replica::apply);
            Replica<StructuredData> reference = Replica.of(real);
            bySql.forEach(reference::apply);
            assertThat(replica.data()).as(name).hasSameSizeAs(reference.rows());
            for (StructuredData row : replica.data()) {
                StructuredData known = rowLike(reference.rows(), row, real);
                StructuredData read =
                        row.isWhole() && !warnings(sources).contains(name + ": the schema does not tell whether c_box")
                                ? table.dataOf(table.rowOf(row))
                                : row;
                for (Column column : real.columns()) {
                    compared++;
                    // ReplayMatchesTruthTest holds the reference against the truth, but for what Debezium loses.
                    Object cell = read.cell(column.name());
                    if (real.streams(column)
                            && !same(cell, known.cell(column.name()))
                            && !isTold(sources, column, cell)) {
                        wrong.add(name + "." + column.name() + " " + column.sqlType() + ": "
                                + OpenCdcException.excerpt(cell) + " for "
                                + OpenCdcException.excerpt(known.cell(column.name())));
                    }
                }
            }
        }
        assertThat(wrong).as(each + " " + form).isEmpty();
        assertThat(compared).isPositive();
    }

    private static StructuredData rowLike(Collection<StructuredData> rows, StructuredData row, Table table) {
        List<String> identity = table.key().isEmpty() ? row.layout().names() : table.key();
        return rows.stream()
                .filter(other -> identity.stream().allMatch(column -> same(row.cell(column), other.cell(column))))
                .findFirst()
                .orElseThrow(() -> new AssertionError(table.name() + " has no row " + row));
    }

    private static boolean same(@Nullable Object read, @Nullable Object known) {
        if (read instanceof List<?> one && known instanceof List<?> other) {
            return one.size() == other.size()
                    && IntStream.range(0, one.size()).allMatch(i -> same(one.get(i), other.get(i)));
        } else if (read == null || known == null || read instanceof ColumnState || known instanceof ColumnState) {
            return Objects.equals(read, known) || (read == ColumnState.ABSENT && known == ColumnState.UNAVAILABLE);
        }
        return Spelling.of(read instanceof Boolean flag && !(known instanceof Boolean) ? (Object) (flag ? 1 : 0) : read)
                .equals(Spelling.of(known));
    }

    private static boolean isTold(Sources.Result sources, Column column, @Nullable Object cell) {
        String warnings = warnings(sources);
        return cell instanceof ColumnState
                ? warnings.contains("column " + column.name() + " may be new")
                : UNTOLD.entrySet().stream()
                        .anyMatch(gap -> column.sqlType().matches(gap.getKey())
                                && warnings.contains(gap.getValue())
                                && (!gap.getValue().equals("handling mode")
                                        || !(cell instanceof BigDecimal || cell instanceof Bytes)));
    }

    private static String warnings(Sources.Result sources) {
        return sources.problems().toString();
    }

    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.Recording#all")
    void keysInAFileOfTheirOwnGiveTheSameKeys(Recording recording) {
        Catalog files = Sources.read(
                        List.of(recording.file("values-with-schema.jsonl"), recording.file("keys-with-schema.jsonl")),
                        null)
                .catalog();

        assertThat(files.tables().stream().map(table -> List.of(table.columns(), table.key())))
                .isEqualTo(
                        Objects.requireNonNull(SOURCES.get(new Case(recording, Source.KCAT)))
                                .catalog()
                                .tables()
                                .stream()
                                .map(table -> List.of(table.columns(), table.key()))
                                .toList());
    }

    @Test
    void withoutItsKeyATableNeverPassesOffAnInventedOldRow() {
        Recording shop = new Recording("postgres-shop");
        Sources.Result sources = Sources.read(List.of(shop.file("values-with-schema.jsonl")), null);
        Table customers = sources.catalog().find(TableName.of("customers")).orElseThrow();
        List<Event> events = shop.events(Form.BARE_VALUES, sources.catalog());

        assertThat(warnings(sources)).contains("table public.customers: its key is not known");
        assertThat(events)
                .filteredOn(event -> event instanceof ChangeRecord change
                        && change.operation() == Operation.DELETE
                        && customers.matches(event.metadata().table().orElseThrow()))
                .isNotEmpty()
                .allSatisfy(event -> assertThat(((StructuredData) Objects.requireNonNull(
                                        ((ChangeRecord) event).payload().before()))
                                .asMap())
                        .doesNotContainKeys("email", "vip", "credit_limit", "born_on"));
        assertThatThrownBy(() -> events.forEach(Replica.of(customers)::apply))
                .hasMessageContaining("does not say which row");
    }

    @Test
    void laterSqlAddsWhatTheEventsDoNotTell() throws IOException {
        Recording types = new Recording("mariadb-types");
        Path sql = Files.writeString(
                folder.resolve("more.sql"),
                "ALTER TABLE t_integer ADD PRIMARY KEY (id), MODIFY c_bigint_u BIGINT UNSIGNED;");
        Sources.Result sources = Sources.read(List.of(types.file("values-with-schema.jsonl"), sql), null);
        Replica<StructuredData> replica = Replica.of(
                sources.require(any -> true).find(TableName.of("t_integer")).orElseThrow());
        types.events(Form.BARE_VALUES, sources.catalog()).forEach(replica::apply);

        assertThat(warnings(sources)).doesNotContain("t_integer: its key");
        assertThat(replica.rows().stream().map(row -> Objects.toString(row.get("c_bigint_u"), null)))
                .containsExactlyInAnyOrderElementsOf(types.truth("t_integer").stream()
                        .map(row -> (String) row.get("c_bigint_u"))
                        .toList());
    }

    @Test
    void flattenedRowsGiveTheColumnsOfTheirEnvelopes() {
        Function<String, List<?>> orders =
                name -> Sources.read(List.of(new Recording(name).file("values-with-schema.jsonl")), null)
                        .catalog()
                        .find(TableName.of("public", "orders"))
                        .orElseThrow()
                        .columns();

        assertThat(orders.apply("postgres-shop-flattened")).isEqualTo(orders.apply("postgres-shop"));
    }
}
