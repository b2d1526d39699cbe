package dev.opencdc4j.dialect;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ReusedName;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.Optional;

/** Refuses the changes in which a {@link ReusedName} may mean another column than it does today. */
final class ReusedNameGuard implements EventReader {
    private final EventReader reader;
    private final Catalog catalog;
    private final Memo<TableName, Optional<Table>> tables = new Memo<>(8192);

    private ReusedNameGuard(EventReader reader, Catalog catalog) {
        this.reader = reader;
        this.catalog = catalog;
    }

    /** The dialect, with a guard on those of its readers that need one. */
    static Dialect around(Dialect dialect) {
        return Dialect.of(
                catalog -> catalog.tables().stream()
                                .allMatch(table -> table.reusedNames().isEmpty())
                        ? dialect.reader(catalog)
                        : new ReusedNameGuard(dialect.reader(catalog), catalog),
                dialect::writer);
    }

    @Override
    public List<Event> read(Message message) {
        List<Event> events = reader.read(message);
        for (Event event : events) {
            if (event instanceof ChangeRecord change) {
                change.metadata()
                        .table()
                        .flatMap(name -> tables.get(name, catalog::find))
                        .ifPresent(table -> check(change, table, message));
            }
        }
        return events;
    }

    @Override
    public boolean passesThrough(Event event) {
        return reader.passesThrough(event);
    }

    private static void check(ChangeRecord change, Table table, Message message) {
        Data image = change.payload().after() != null
                ? change.payload().after()
                : change.payload().before();
        if (!(image instanceof StructuredData row)) {
            return;
        }
        // PostgreSQL's deletes name every column, but send only the key.
        boolean namesAll = change.operation() == Operation.DELETE;
        for (ReusedName reuse : table.reusedNames()) {
            if (has(row, table, reuse.name(), false)
                    && reuse.newerColumns().stream().noneMatch(newer -> has(row, table, newer, namesAll))) {
                OpenCdcException failure = new OpenCdcException(
                        Kind.SETTINGS,
                        "a migration gave this name to another column, and the event does not show which of them it"
                                + " means. If all events are newer than the migration, set " + Settings.CURRENT_TYPES
                                + "=true. Read older events with the SQL of their time");
                message.place().ifPresent(failure::at);
                throw failure.inTable(table.name().toString()).inColumn(reuse.name());
            }
        }
    }

    private static boolean has(StructuredData row, Table table, String column, boolean evenUnsent) {
        Optional<Column> meant = table.explain(column);
        for (String name :
                row.state(column) == ColumnState.ABSENT ? row.layout().names() : List.of(column)) {
            // MySQL's names ignore letter case.
            if (name.equalsIgnoreCase(column) && table.explain(name).equals(meant)) {
                return !(row.cell(name) instanceof ColumnState state)
                        || (state == ColumnState.UNAVAILABLE
                                && evenUnsent
                                && meant.filter(table::streams).isPresent());
            }
        }
        return false;
    }
}
