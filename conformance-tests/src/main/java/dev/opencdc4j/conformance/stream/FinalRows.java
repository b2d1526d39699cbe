package dev.opencdc4j.conformance.stream;

import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.Replicas;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the rows that one table's events add up to with those that the database has. */
final class FinalRows {
    private final Findings findings;
    private final ExpectedRows.File file;
    private final Replicas.Rows table;
    /** Expected columns that have values, and that no row has. */
    private final List<String> strangers;

    private final List<String> columns;
    private final List<String> today;
    private final List<ColumnType> types;
    private final int[] key;

    private FinalRows(Findings findings, ExpectedRows.File file, Replicas.Rows table, List<String> keyColumns) {
        Table described = table.described();
        this.findings = findings;
        this.file = file;
        this.table = table;
        strangers = file.columns().stream().filter(this::isStranger).toList();
        columns = file.columns().stream()
                .filter(name -> isStreamed(name) && !strangers.contains(name))
                .toList();
        today = columns.stream().map(name -> Cells.today(described, name)).toList();
        types = today.stream().map(this::typeOf).toList();
        key = today.containsAll(keyColumns)
                ? keyColumns.stream().mapToInt(today::indexOf).toArray()
                : new int[0];
    }

    /** Compares every table. {@code keys} names the key's columns for a table that no catalog describes. */
    static void compare(
            List<Replicas.Rows> tables,
            ExpectedRows expected,
            Function<TableName, List<String>> keys,
            Findings findings) {
        findings.tried(StreamRule.FINAL_ROWS);
        List<String> names =
                ExpectedRows.namesOf(tables.stream().map(Replicas.Rows::name).toList());
        Map<String, ExpectedRows.File> unused = new LinkedHashMap<>();
        expected.files.forEach(file -> unused.put(file.name(), file));
        for (int i = 0; i < tables.size(); i++) {
            Replicas.Rows table = tables.get(i);
            Table described = table.described();
            ExpectedRows.File file = expected.fileOf(table.name(), names.get(i)).orElse(null);
            if (file != null) {
                unused.remove(file.name());
                new FinalRows(findings, file, table, described == null ? keys.apply(table.name()) : described.key())
                        .compare();
            } else if (!table.rows().isEmpty()
                    && !expected.ignored.contains(table.name().name())) {
                findings.add(new Finding(
                        StreamRule.FINAL_ROWS,
                        "",
                        "the capture leaves rows in " + table.name().qualified() + ", but there is no " + names.get(i)
                                + " among the expected rows"));
            }
        }
        unused.values().stream()
                .filter(file -> !file.rows().isEmpty())
                .forEach(file -> findings.add(new Finding(
                        StreamRule.FINAL_ROWS,
                        file.place(),
                        "the capture leaves no table for the rows of " + file.name())));
    }

    /** No connector can deliver a column that the log does not carry. */
    private boolean isStreamed(String name) {
        Table described = table.described();
        return described == null
                || described.explain(name).map(described::streams).orElse(true);
    }

    private boolean isStranger(String name) {
        Table described = table.described();
        return (described == null || described.explain(name).isEmpty())
                && !table.rows().isEmpty()
                && table.rows().stream().allMatch(row -> row.cell(name) == ColumnState.ABSENT)
                && file.rows().stream()
                        .anyMatch(json -> Plain.object(Json.DEFAULT.parse(json)).get(name) != null);
    }

    private ColumnType typeOf(String column) {
        return Stream.concat(
                        Stream.of(Cells.typeOf(table.described(), column)),
                        table.rows().stream().map(row -> Cells.typeLike(row.cell(column))))
                .filter(type -> type != ColumnType.Simple.ANY)
                .findFirst()
                .orElse(ColumnType.Simple.ANY);
    }

    private void compare() {
        if (!strangers.isEmpty()) {
            findings.add(finding("has no row with these expected columns: " + Cells.cut(String.join(", ", strangers)))
                    .comparing(
                            "",
                            Cells.cut(String.join(
                                    ", ", table.rows().get(0).layout().names()))));
        }
        Fingerprints unmatched = new Fingerprints();
        table.rows().forEach(row -> unmatched.increment(hash(actual(row))));
        // Rows that differ are paired by their key. They are kept as they came, since they may be all.
        Map<Long, Deque<byte[]>> missing = new LinkedHashMap<>();
        for (byte[] json : file.rows()) {
            List<@Nullable Object> cells = expected(json);
            if (!take(unmatched, hash(cells))) {
                missing.computeIfAbsent(keyOf(cells), first -> new ArrayDeque<>(1))
                        .add(json);
            }
        }
        missing.values().stream()
                .flatMap(Deque::stream)
                .flatMap(this::misspellings)
                .findFirst()
                .ifPresent(why -> findings.add(new Finding(StreamRule.FINAL_ROWS, file.place(), why)));
        Set<String> unknown = new TreeSet<>();
        for (StructuredData row : table.rows()) {
            List<@Nullable Object> cells = actual(row);
            if (take(unmatched, hash(cells))) {
                byte[] json =
                        missing.getOrDefault(keyOf(cells), new ArrayDeque<>(0)).poll();
                surplus(cells, json == null ? null : expected(json));
            }
            findUnknown(row, unknown);
        }
        missing.values().stream()
                .flatMap(Deque::stream)
                .forEach(json -> findings.add(finding("lacks a row").comparing(show(expected(json)), "")));
        if (!unknown.isEmpty()) {
            findings.add(finding("has columns that neither its SQL nor its expected rows have: "
                    + Cells.cut(String.join(", ", unknown))));
        }
    }

    /** A row that nothing can match may be the file's fault, and then that is said first. */
    private Stream<String> misspellings(byte[] json) {
        Map<String, @Nullable Object> row = Plain.object(Json.DEFAULT.parse(json));
        return IntStream.range(0, columns.size())
                .boxed()
                .flatMap(i -> Cells.misspelling(types.get(i), row.get(columns.get(i))).stream()
                        .map(why ->
                                file.name() + " does not spell " + columns.get(i) + " as OpenCDC JSON does: " + why));
    }

    private static boolean take(Fingerprints counts, long hash) {
        return counts.get(hash) > 0 && counts.put(hash, counts.get(hash) - 1) > 0;
    }

    private void surplus(List<@Nullable Object> cells, @Nullable List<@Nullable Object> expected) {
        if (expected == null) {
            findings.add(finding("has a row that the database does not").comparing("", show(cells)));
            return;
        }
        Difference difference = new Difference();
        for (int i = 0; i < columns.size(); i++) {
            difference.compare(columns.get(i), expected.get(i), cells.get(i));
        }
        Map<String, @Nullable Object> keyCells = new LinkedHashMap<>();
        Arrays.stream(key).forEach(index -> keyCells.put(columns.get(index), cells.get(index)));
        findings.add(difference.addTo(finding("has another " + difference + " in the row " + show(keyCells))));
    }

    private void findUnknown(StructuredData row, Set<String> unknown) {
        Table described = table.described();
        if (described != null && !described.columns().isEmpty()) {
            row.forEachCell((name, cell) -> {
                if (described.indexOf(name) < 0 && !file.columns().contains(name)) {
                    unknown.add(name);
                }
            });
        }
    }

    private Finding finding(String problem) {
        return new Finding(
                StreamRule.FINAL_ROWS,
                file.place(),
                "in the end, " + table.name().qualified() + " " + problem);
    }

    /** A column that was added after a row's last change is NULL, unless a catalog has said otherwise. */
    private List<@Nullable Object> actual(StructuredData row) {
        List<@Nullable Object> cells = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            Object cell = row.cell(today.get(i));
            cells.add(cell == ColumnState.ABSENT ? null : Cells.comparable(types.get(i), cell));
        }
        return cells;
    }

    private List<@Nullable Object> expected(byte[] json) {
        Map<String, @Nullable Object> row = Plain.object(Json.DEFAULT.parse(json));
        List<@Nullable Object> cells = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            cells.add(Cells.expected(types.get(i), row.get(columns.get(i))));
        }
        return cells;
    }

    private long keyOf(List<@Nullable Object> cells) {
        return hash(
                key.length == 0
                        ? cells
                        : Arrays.stream(key).mapToObj(cells::get).toList());
    }

    private static long hash(List<?> cells) {
        return Fingerprints.of(cells.stream().map(Cells::text).toArray());
    }

    private String show(List<@Nullable Object> cells) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            row.put(columns.get(i), cells.get(i));
        }
        return show(row);
    }

    private static String show(Map<String, @Nullable Object> row) {
        row.values().removeIf(ColumnState.class::isInstance);
        return Cells.cut(JsonOut.text(row));
    }
}
