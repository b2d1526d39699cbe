package dev.opencdc4j.cli;

import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one table's events hold, and what in them will hurt a consumer. */
final class TableSurvey {
    static final List<String> HEADINGS = List.of("table", "snapshot", "create", "update", "delete", "truncate");

    /** Documents may have any number of field names. */
    private static final int MOST_COLUMNS = 4096;

    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]*={0,2}");
    private static final Pattern PLACEHOLDER = Pattern.compile("__\\w+_unavailable_value");
    private static final long FEWEST_DAYS = 1000;

    private final @Nullable TableName name;
    private final Catalog catalog;
    private final @Nullable Table described;
    private final Map<Operation, Long> operations = new EnumMap<>(Operation.class);
    private final Map<String, Long> unsent = new LinkedHashMap<>();
    private final Set<String> unknown = new LinkedHashSet<>();

    private final Map<String, Look> looks = new LinkedHashMap<>();

    private long truncates;
    private long partialBefore;
    private long unidentified;
    private long raw;
    private long passedThrough;

    /** What a column's plain values look like; of two looks, the later one in this order holds. */
    private enum Look {
        SMALL_NUMBER,
        ENCODED,
        PLAIN
    }

    TableSurvey(@Nullable TableName name, Catalog catalog) {
        this.name = name;
        this.catalog = catalog;
        this.described = name == null ? null : catalog.find(name).orElse(null);
    }

    String name() {
        return name == null ? "(no table)" : name.toString();
    }

    boolean mayBe(TableName namesake) {
        return name != null && name.mayShareHomeWith(namesake);
    }

    void add(ChangeRecord change) {
        operations.merge(change.operation(), 1L, Long::sum);
        Data before = change.payload().before();
        Data after = change.payload().after();
        if (after instanceof StructuredData row) {
            row.unavailable().forEach(column -> note(unsent, column, 1L, Long::sum));
            findUnknown(row);
        }
        if (after instanceof RawData || before instanceof RawData) {
            raw++;
        } else if (change.operation() == Operation.UPDATE || change.operation() == Operation.DELETE) {
            boolean whole = before instanceof StructuredData row && row.isWhole();
            partialBefore += whole || change.payload().patch() != null ? 0 : 1;
            boolean keyed = change.key() != null
                    || (described != null && !described.key().isEmpty());
            unidentified += keyed || whole ? 0 : 1;
        }
    }

    void addLoneTombstone() {
        operations.merge(Operation.DELETE, 1L, Long::sum);
    }

    void addTruncate() {
        truncates++;
    }

    void addPassedThrough(ChangeRecord change) {
        passedThrough++;
        Data image = change.payload().after() != null
                ? change.payload().after()
                : change.payload().before();
        if (image instanceof StructuredData row) {
            row.forEachCell((column, value) -> {
                if (value instanceof String text && PLACEHOLDER.matcher(text).matches()) {
                    note(unsent, column, 1L, Long::sum);
                } else if (value != null && !(value instanceof ColumnState)) {
                    note(looks, column, lookOf(value), BinaryOperator.maxBy(Comparator.naturalOrder()));
                }
            });
        }
    }

    /** Decimals and binary travel as base64, dates and times as counts of days or less, and some types as objects. */
    private static Look lookOf(Object value) {
        if (value instanceof Long number) {
            return number > -FEWEST_DAYS && number < FEWEST_DAYS ? Look.SMALL_NUMBER : Look.ENCODED;
        }
        boolean base64 = value instanceof String text
                && text.length() % 4 == 0
                && BASE64.matcher(text).matches();
        return base64 || value instanceof Map || value instanceof List ? Look.ENCODED : Look.PLAIN;
    }

    private void findUnknown(StructuredData row) {
        if (described != null && !described.columns().isEmpty()) {
            Table table = described;
            row.forEachCell((column, value) -> {
                if (table.explain(column).isEmpty() && unknown.size() < MOST_COLUMNS) {
                    unknown.add(column);
                }
            });
        }
    }

    private static <V> void note(Map<String, V> columns, String column, V value, BinaryOperator<V> merge) {
        if (columns.size() < MOST_COLUMNS || columns.containsKey(column)) {
            columns.merge(column, value, merge);
        }
    }

    /** The cells under {@link #HEADINGS}. */
    List<String> counts() {
        List<String> cells = new ArrayList<>(List.of(name()));
        Stream.of(Operation.SNAPSHOT, Operation.CREATE, Operation.UPDATE, Operation.DELETE)
                .forEach(operation -> cells.add(String.valueOf(operations.getOrDefault(operation, 0L))));
        cells.add(String.valueOf(truncates));
        return cells;
    }

    /** Gives each problem and its fix to {@code found}. */
    void findings(BiConsumer<String, String> found) {
        if (name == null) {
            found.accept("these events name no table", "Name it with --table");
        }
        if (passedThrough > 0) {
            List<String> suspects = looks.keySet().stream()
                    .filter(column -> looks.get(column) == Look.ENCODED)
                    .toList();
            found.accept(
                    "no schema in " + Words.count(passedThrough, "change") + ", so values are not decoded"
                            + (suspects.isEmpty()
                                    ? ""
                                    : "; these may be decimals, times or binary: " + Words.list(suspects)),
                    "Give the SQL with --tables, and the connector's settings with --connector");
        } else if (name != null && described == null && !catalog.tables().isEmpty()) {
            found.accept("not among the tables of --tables", "Add its SQL, or check the schema's name");
        }
        if (!unknown.isEmpty()) {
            found.accept(
                    "columns that the SQL does not have: " + Words.list(unknown),
                    "Add the later migrations to --tables");
        }
        unsent.forEach((column, count) -> found.accept(
                Advice.column(column) + " is a placeholder or missing in " + Words.count(count, "new row"),
                Advice.forUnsent(described, column)));
        if (partialBefore > 0) {
            found.accept(
                    "the old row is missing or only a key in " + Words.count(partialBefore, "change"),
                    "If you need old values, set REPLICA IDENTITY FULL on PostgreSQL, or binlog_row_image=FULL on MySQL");
        }
        if (unidentified > 0) {
            found.accept(
                    "neither a key nor the whole old row in " + Words.count(unidentified, "change"),
                    "Give the SQL with --tables, or capture the keys too, as kcat -J does");
        }
        if (raw > 0) {
            found.accept(
                    "raw bytes in place of columns in " + Words.count(raw, "change"),
                    "Have the source send structured data, or unwrap the payload");
        }
        if (truncates > 0) {
            found.accept(
                    Words.count(truncates, "truncate") + ", which not every dialect can carry",
                    "Where convert refuses them, replay the stream instead, or pass --allow-loss and empty the table yourself");
        }
    }
}
