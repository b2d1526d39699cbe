package dev.opencdc4j.it;

import dev.opencdc4j.internal.json.Plain;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a shop recording adds up to, worked out from its JSON alone. It uses no reader, catalog or replica of ours, and
 * knows the shop's tables by heart.
 *
 * @param rows each table's final rows, without their NULLs
 * @param staleBefores the full old rows that are not what the events before them left
 * @param wrongCounts the transactions whose end counts other events than they have
 */
record WireOracle(Map<String, List<String>> rows, List<String> staleBefores, List<String> wrongCounts) {
    private static final String PLACEHOLDER = "__debezium_unavailable_value";
    private static final Map<String, List<String>> KEYS = Map.of(
            "customers", List.of("id"),
            "orders", List.of("id"),
            "order_lines", List.of("order_id", "line_no"),
            "coupons", List.of("code"));

    static WireOracle of(List<Map<String, Object>> values) {
        Map<String, List<Map<String, Object>>> tables = new TreeMap<>();
        Map<String, Map<String, Long>> counts = new HashMap<>();
        List<String> stale = new ArrayList<>();
        List<String> wrong = new ArrayList<>();
        for (Map<String, Object> value : values) {
            Map<String, Object> source = object(value.get("source"));
            String table = (String) source.get("table");
            if (value.containsKey("op")) {
                counts.computeIfAbsent(
                                String.valueOf(source.getOrDefault("txId", source.get("gtid"))), id -> new HashMap<>())
                        .merge(table, 1L, Long::sum);
                // The SQL drops coupons, so nothing describes it, and it has no old row.
                boolean full = (source.get("connector").equals("mariadb") && !table.equals("coupons"))
                        || Set.of("orders", "page_views").contains(table);
                if (!apply(value, KEYS.get(table), tables.computeIfAbsent(table, name -> new ArrayList<>())) && full) {
                    stale.add(table + " " + value.get("before"));
                }
            } else if (String.valueOf(value.get("ddl")).startsWith("DROP TABLE") && table != null) {
                tables.remove(table);
            } else if ("END".equals(value.get("status"))) {
                String id = ((String) value.get("id")).split(":", -1)[0];
                if (!isCounted(value, counts.getOrDefault(id, Map.of()))) {
                    wrong.add(id);
                }
            }
        }
        Map<String, List<String>> rows = new TreeMap<>();
        tables.forEach((table, all) -> {
            all.forEach(row -> row.remove("fax")); // Dropped in the end.
            rows.put(
                    table,
                    all.stream()
                            .map(row -> withoutNulls(row).toString())
                            .sorted()
                            .toList());
        });
        rows.values().removeIf(List::isEmpty);
        return new WireOracle(rows, stale, wrong);
    }

    private static boolean isCounted(Map<String, Object> end, Map<String, Long> seen) {
        Map<String, Long> stated = new HashMap<>();
        for (Object each : (List<?>) end.get("data_collections")) {
            String name = (String) object(each).get("data_collection");
            stated.put(name.contains("Logical") ? "" : name.substring(name.indexOf('.') + 1), (Long)
                    object(each).get("event_count"));
        }
        return stated.equals(seen)
                && end.get("event_count").equals(seen.values().stream().reduce(0L, Long::sum));
    }

    /** Applies an event, and says whether its old row, if it has one, was there. */
    private static boolean apply(Map<String, Object> value, List<String> key, List<Map<String, Object>> rows) {
        Map<String, Object> before = object(value.get("before"));
        Map<String, Object> after = new HashMap<>(object(value.get("after")));
        if (value.get("op").equals("t")) {
            rows.clear();
        }
        Map<String, Object> old = take(rows, key, before.isEmpty() && key != null ? after : before);
        if (!after.isEmpty() && !value.get("op").equals("d")) {
            after.replaceAll((column, cell) -> PLACEHOLDER.equals(cell) ? old.getOrDefault(column, cell) : cell);
            if (key != null) {
                take(rows, key, after);
            }
            rows.add(after);
        }
        return before.entrySet().stream()
                .allMatch(cell -> Objects.equals(meaning(cell.getValue()), meaning(old.get(cell.getKey()))));
    }

    /** MariaDB's snapshot and its log pad a fraction of a second differently. */
    private static Object meaning(Object cell) {
        return cell instanceof String text && text.matches("\\d{4}-.*Z") ? Instant.parse(text) : cell;
    }

    private static Map<String, Object> take(
            List<Map<String, Object>> rows, List<String> key, Map<String, Object> image) {
        for (Map<String, Object> row : rows) {
            if (key == null
                    ? row.equals(image)
                    : key.stream().allMatch(column -> row.get(column).equals(image.get(column)))) {
                rows.remove(row);
                return row;
            }
        }
        return Map.of();
    }

    private static Map<String, Object> withoutNulls(Map<String, Object> row) {
        Map<String, Object> sorted = new TreeMap<>(row);
        sorted.values().removeIf(Objects::isNull);
        return sorted;
    }

    static Map<String, Object> object(Object plain) {
        return plain == null ? Map.of() : Plain.object(plain);
    }
}
