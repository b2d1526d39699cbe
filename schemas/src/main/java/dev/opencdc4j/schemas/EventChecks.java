package dev.opencdc4j.schemas;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.schemas.SchemaProvider.Image;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.table.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What must hold of a decoded event in any dialect, whether or not JSON Schema can say it. */
final class EventChecks {
    private final Function<TableName, TableChecks> make;
    private final Memo<TableName, TableChecks> tables = new Memo<>(4096);

    EventChecks(Function<TableName, TableChecks> make) {
        this.make = make;
    }

    /** Adds an event's faults. {@code decoded}: its values are of their columns' types, and no longer the dialect's. */
    void check(Event event, boolean decoded, List<Finding> findings) {
        TableName source = event.metadata().table().orElse(null);
        TableChecks table = source == null || !decoded ? null : tables.get(source, make);
        if (event instanceof Tombstone tombstone && table != null) {
            table.check(Image.KEY, tombstone.key(), findings);
        }
        if (!(event instanceof ChangeRecord change)) {
            return;
        }
        Change payload = change.payload();
        checkImages(source, change, table != null && table.hasKey(), findings);
        if (table != null) {
            table.check(Image.KEY, change.key(), findings);
            table.check(Image.BEFORE, payload.before(), findings);
            table.check(Image.AFTER, payload.after(), findings);
            if (payload.patch() != null) {
                table.check(payload.patch(), findings);
            }
        }
        Data row = change.operation() == Operation.DELETE ? payload.before() : payload.after();
        if (change.key() instanceof StructuredData key && row instanceof StructuredData columns) {
            checkKey(source, key, columns, findings);
        }
    }

    private static void checkImages(
            @Nullable TableName source, ChangeRecord change, boolean keyed, List<Finding> findings) {
        Operation operation = change.operation();
        Change payload = change.payload();
        if (operation == Operation.DELETE) {
            if (payload.after() != null) {
                findings.add(image(source, Image.AFTER, "expected no row after a delete, found one"));
            }
            if (change.key() == null
                    && (payload.before() == null || (keyed && payload.before() instanceof StructuredData))) {
                findings.add(image(
                        source,
                        Image.BEFORE,
                        "expected a delete to name its row by the key or an old row, found neither"));
            }
            return;
        }
        if (payload.after() == null && (payload.patch() == null || operation != Operation.UPDATE)) {
            findings.add(image(source, Image.AFTER, "expected the row after the " + operation + ", found none"));
        }
        if (payload.before() != null && operation != Operation.UPDATE) {
            findings.add(image(source, Image.BEFORE, "expected no row before a " + operation + ", found one"));
        }
    }

    private static Finding image(@Nullable TableName source, Image image, String message) {
        return new Finding(source, image, null, new Fault(List.of(), "operation", message));
    }

    private static void checkKey(
            @Nullable TableName source, StructuredData key, StructuredData row, List<Finding> findings) {
        List<String> names = key.layout().names();
        for (int slot = 0; slot < names.size(); slot++) {
            Object inKey = key.cell(slot);
            Object inRow = row.cell(names.get(slot));
            if (!Objects.equals(inKey, inRow) && differ(inKey, inRow)) {
                String expected = OpenCdcException.excerpt(inRow) + ", as in the row";
                findings.add(new Finding(source, Image.KEY, names.get(slot), Fault.expected("key", expected, inKey)));
            }
        }
    }

    /** Values of two classes tell nothing: without a catalog, a schema block may have decoded only one of them. */
    private static boolean differ(@Nullable Object one, @Nullable Object other) {
        if (one instanceof ColumnState || other instanceof ColumnState) {
            return false;
        } else if (one == null || other == null) {
            return true;
        } else if (one instanceof BigDecimal decimal && other instanceof BigDecimal otherDecimal) {
            return decimal.compareTo(otherDecimal) != 0;
        }
        return (Values.isInteger(one) && Values.isInteger(other))
                ? !one.toString().equals(other.toString())
                : one.getClass() == other.getClass();
    }
}
