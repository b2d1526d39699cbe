package dev.opencdc4j.codegen.internal.captures;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.ReusedName;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a table's columns from version to version, as far as their lists show what a migration did. */
final class Lineage {
    static final Default UNKNOWN = new Default.Expression("unknown");

    private final boolean addsAtTheEnd;
    private final Consumer<String> tell;
    private final Map<String, Column> dropped = new LinkedHashMap<>();
    private final Set<String> reused = new TreeSet<>();
    private Map<String, Column> columns = new LinkedHashMap<>();

    /** {@code addsAtTheEnd}: the database cannot put a new column before an old one. */
    Lineage(boolean addsAtTheEnd, Consumer<String> tell) {
        this.addsAtTheEnd = addsAtTheEnd;
        this.tell = tell;
    }

    void next(List<Column> version) {
        Set<String> names = version.stream().map(Column::name).collect(Collectors.toSet());
        List<Column> old = List.copyOf(columns.values());
        List<Column> gone = new ArrayList<>(
                old.stream().filter(column -> !names.contains(column.name())).toList());
        boolean renamedInPlace = addsAtTheEnd && !gone.isEmpty() && onlyRenamed(old, version);
        noteReuse(version);
        Map<String, Column> next = new LinkedHashMap<>();
        for (Column column : version) {
            int place = next.size();
            Column before = columns.getOrDefault(column.name(), dropped.remove(column.name()));
            if (before == null && renamedInPlace && lastKept(version) > place) {
                before = old.get(place);
                gone.remove(before);
            }
            next.put(
                    column.name(),
                    old.isEmpty() ? column : before != null ? joined(before, column) : added(column, gone));
        }
        gone.forEach(column -> dropped.put(column.name(), column));
        columns = next;
    }

    /** A name that comes back is another column's, and so is one that moves where columns cannot. */
    private void noteReuse(List<Column> version) {
        List<String> names = version.stream().map(Column::name).toList();
        names.stream().filter(dropped::containsKey).forEach(reused::add);
        List<String> kept = names.stream().filter(columns::containsKey).toList();
        List<String> before =
                columns.keySet().stream().filter(Set.copyOf(kept)::contains).toList();
        for (int i = 0; addsAtTheEnd && i < kept.size(); i++) {
            if (!kept.get(i).equals(before.get(i))) {
                reused.add(kept.get(i));
            }
        }
    }

    private int lastKept(List<Column> version) {
        int last = version.size() - 1;
        while (last >= 0 && !columns.containsKey(version.get(last).name())) {
            last--;
        }
        return last;
    }

    /** Whether, up to the last column that keeps its name, each place holds the same name or a new one of its type. */
    private boolean onlyRenamed(List<Column> old, List<Column> version) {
        int last = lastKept(version);
        return last < old.size()
                && IntStream.rangeClosed(0, last).allMatch(i -> {
                    Column now = version.get(i);
                    return columns.containsKey(now.name())
                            ? old.get(i).name().equals(now.name())
                            : old.get(i).type().equals(now.type());
                });
    }

    private Column added(Column column, List<Column> gone) {
        List<String> candidates = gone.stream()
                .filter(other -> Values.classOf(other.type()) == Values.classOf(column.type()))
                .map(Column::name)
                .toList();
        String fix = " the catalog JSON that 'opencdc tables --format json' prints";
        if (!candidates.isEmpty()) {
            tell.accept("the column " + column.name() + " may be new, or " + String.join(" or ", candidates)
                    + " renamed, so it is unavailable in older events. To say which, correct its backfill or formerNames in"
                    + fix);
            return column.withBackfill(UNKNOWN);
        } else if (column.defaultValue() instanceof Default.Constant constant) {
            tell.accept("rows from before the column " + column.name() + " are taken to have its default, "
                    + OpenCdcException.excerpt(constant.value()) + ". If they have not, correct its backfill in" + fix);
        } else if (!column.nullable() || column.defaultValue() instanceof Default.Expression) {
            tell.accept("the schemas do not tell what rows from before the column " + column.name()
                    + " have in it, so it is unavailable in older events. Exclude it, or give it a backfill in" + fix);
        }
        return column;
    }

    /** One column that holds the values of both versions. */
    private Column joined(Column before, Column now) {
        ColumnType type = common(before.type(), now.type());
        if (type == Simple.ANY && before.type() != Simple.ANY) {
            tell.accept("the column " + now.name() + " changes its type, so it is an Object, and only events with a"
                    + " schema can be read. For today's type, leave the older schemas out");
        }
        return new Column(
                now.name(),
                type,
                now.sqlType(),
                now.baseSqlType(),
                before.nullable() || now.nullable(),
                fitted(now.defaultValue(), type),
                fitted(before.backfill(), type),
                false,
                "",
                allBut(now.name(), before.formerNames(), before.name()),
                allBut(type, allBut(type, before.formerTypes(), before.type()), now.type()));
    }

    private static <T> List<T> allBut(T present, List<T> former, T more) {
        return Stream.concat(former.stream(), Stream.of(more))
                .distinct()
                .filter(each -> !each.equals(present))
                .toList();
    }

    private static Default fitted(Default value, ColumnType type) {
        if (value instanceof Default.Constant constant) {
            return type == Simple.ANY ? UNKNOWN : new Default.Constant(Values.fit(type, constant.value()));
        }
        return value;
    }

    private static ColumnType common(ColumnType before, ColumnType now) {
        if (before instanceof ColumnType.Enumeration old && now instanceof ColumnType.Enumeration today) {
            return new ColumnType.Enumeration(null, union(today.labels(), old.labels()));
        } else if (before instanceof ColumnType.LabelSet old && now instanceof ColumnType.LabelSet today) {
            return new ColumnType.LabelSet(union(today.labels(), old.labels()));
        } else if (before instanceof ColumnType.ListOf old && now instanceof ColumnType.ListOf today) {
            ColumnType element = common(old.element(), today.element());
            return element == Simple.ANY ? element : new ColumnType.ListOf(element);
        } else if (before.equals(now) || holds(now, before)) {
            return now;
        } else if (holds(before, now)) {
            return before;
        }
        Class<?> values = Values.classOf(now);
        return values != Values.classOf(before) || values == Map.class
                ? Simple.ANY
                : values == String.class ? ColumnType.TEXT : now;
    }

    private static boolean holds(ColumnType wide, ColumnType narrow) {
        return narrow instanceof ColumnType.Int small
                ? wide instanceof ColumnType.Decimal
                        || (wide instanceof ColumnType.Int big && big.bits() > small.bits() && !big.unsigned())
                : narrow == Simple.FLOAT && wide == Simple.DOUBLE;
    }

    private static List<String> union(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    /** Today's names of a key's fields; null unless all are columns, but for the one that topic routing adds. */
    @Nullable
    List<String> today(List<String> fields) {
        List<String> key = fields.stream()
                .flatMap(field -> columns.values().stream()
                        .filter(column -> column.name().equals(field)
                                || column.formerNames().contains(field)))
                .map(Column::name)
                .toList();
        long own = fields.stream().filter(field -> !field.startsWith("__dbz__")).count();
        return key.size() == own ? key : null;
    }

    void describe(Table.Builder table) {
        columns.values().forEach(table::column);
        dropped.values().forEach(table::droppedColumn);
        table.reusedNames(
                reused.stream().map(name -> new ReusedName(name, 1, List.of())).toArray(ReusedName[]::new));
        if (!reused.isEmpty()) {
            tell.accept(
                    "a migration seems to have given the names " + reused + " to other columns, so readers cannot"
                            + " tell what an event means by them. Leave the older schemas out, and read older events by theirs");
        }
    }
}
