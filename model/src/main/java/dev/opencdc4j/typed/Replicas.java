package dev.opencdc4j.typed;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.connector.Statements;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.SchemaChange;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One {@link Replica} for each table that a stream changes. */
@Experimental
public final class Replicas {
    private final Catalog catalog;
    private final Map<TableName, Slot> bySource = new HashMap<>();
    private final Map<Object, List<Slot>> byTable = new LinkedHashMap<>();

    /** A table at the end of the stream, with its description if the catalog has one. */
    public record Rows(TableName name, @Nullable Table described, List<StructuredData> rows) {}

    private static final class Slot {
        final @Nullable Table described;
        final Replica<StructuredData> replica;
        TableName name;
        boolean dropped;

        Slot(TableName name, @Nullable Table described) {
            this.name = name;
            this.described = described;
            this.replica = described == null ? Replica.of(name) : Replica.of(described);
        }
    }

    public Replicas(Catalog catalog) {
        this.catalog = catalog;
    }

    /**
     * Takes in an event.
     *
     * @throws OpenCdcException as {@link Replica#apply} does, and if a change names no table
     */
    public Effect apply(Event event) {
        if (event instanceof SchemaChange change && change.emptied().isEmpty()) {
            tablesIn(change).stream()
                    .flatMap(table -> fitting(table, describe(table)).stream())
                    .forEach(slot -> slot.replica.apply(change));
        } else if (event instanceof SchemaChange change) {
            change.emptied().forEach(table -> empty(table, change));
        } else if (event instanceof ChangeRecord || event instanceof Tombstone || event instanceof Truncate) {
            Slot slot = slotOf(tableOf(event));
            Effect effect = slot.replica.trace(event);
            slot.dropped = false;
            return effect;
        }
        return Effect.NONE;
    }

    /** The table that a schema change names, and those of its renames. */
    public static List<TableName> tablesIn(SchemaChange change) {
        return Stream.concat(
                        change.metadata().table().stream(),
                        Replica.renamesOf(change).stream().flatMap(rename -> Stream.of(rename.from(), rename.to())))
                .distinct()
                .toList();
    }

    /** The table of an event that cannot be followed without one. */
    public static TableName tableOf(Event event) {
        return event.metadata()
                .table()
                .orElseThrow(
                        () -> new OpenCdcException(Kind.SETTINGS, "the event names no table; name it with --table"));
    }

    private void empty(TableName source, SchemaChange change) {
        boolean drops = Statements.drops(change.ddl());
        for (Slot slot : drops ? fitting(source, describe(source)) : List.of(slotOf(source))) {
            slot.replica.apply(change);
            // A table outlives its partitions and shards.
            slot.dropped = drops
                    && slot.replica.size() == 0
                    && (slot.described == null || !slot.described.matchesOtherwise(source));
        }
    }

    /** The tables in the order in which they first came, but for those that were dropped. */
    public List<Rows> tables() {
        return byTable.values().stream()
                .flatMap(List::stream)
                .filter(slot -> !slot.dropped)
                .map(slot -> new Rows(slot.name, slot.described, slot.replica.data()))
                .toList();
    }

    private Slot slotOf(TableName source) {
        Slot known = bySource.get(source);
        if (known != null) {
            return known;
        }
        Table described = describe(source);
        TableName home = home(source, described);
        List<Slot> fitting = fitting(source, described);
        if (fitting.size() > 1) {
            throw new OpenCdcException(
                            Kind.SETTINGS,
                            "the event does not say which it changes of "
                                    + fitting.stream().map(slot -> slot.name).toList()
                                    + "; replay them one at a time")
                    .inTable(source.toString());
        }
        Slot slot = fitting.isEmpty() ? new Slot(home, described) : fitting.get(0);
        if (fitting.isEmpty()) {
            byTable.computeIfAbsent(identity(source, described), table -> new ArrayList<>())
                    .add(slot);
        } else if (home.toString().length() > slot.name.toString().length()) {
            // A tombstone names less of its table than a change does.
            slot.name = home;
        }
        // A name that leaves something open may fit two tables later on.
        if (home.equals(slot.name) && source.database() != null) {
            bySource.put(source, slot);
        }
        return slot;
    }

    private List<Slot> fitting(TableName source, @Nullable Table described) {
        TableName home = home(source, described);
        return byTable.getOrDefault(identity(source, described), List.of()).stream()
                .filter(slot -> slot.name.mayShareHomeWith(home))
                .toList();
    }

    private static Object identity(TableName source, @Nullable Table described) {
        return described == null ? source.name() : described.name();
    }

    /** The catalog's table, where a partition counts as the table that it is a part of. */
    private @Nullable Table describe(TableName source) {
        Optional<Table> table = catalog.find(source);
        for (int depth = 0; depth < catalog.tables().size(); depth++) {
            Optional<Table> parent =
                    table.flatMap(Table::partitionOf).flatMap(catalog::find).filter(whole -> whole.matches(source));
            if (parent.isEmpty()) {
                break;
            }
            table = parent;
        }
        return table.orElse(null);
    }

    /** The name that the rows go by. One description may serve many schemas, whose rows stay apart unless shards. */
    private static TableName home(TableName source, @Nullable Table described) {
        if (described == null) {
            return source;
        }
        TableName declared = described.name();
        if (described.pattern().isPresent()) {
            return declared;
        }
        if (declared.namespace() != null) {
            return new TableName(
                    source.schema() == null ? null : source.database(), declared.namespace(), declared.name());
        }
        boolean elsewhere = described.aliases().stream()
                .anyMatch(
                        alias -> alias.namespace() != null && alias.qualified().equals(source.qualified()));
        return elsewhere ? declared : new TableName(source.database(), source.schema(), declared.name());
    }
}
