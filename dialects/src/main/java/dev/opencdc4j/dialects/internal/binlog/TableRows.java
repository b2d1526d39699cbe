package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.dialects.internal.rows.Keys;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.dialects.internal.rows.ValueReader;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.function.Function;

/** Reads the changes of one table, whose values are printed in one way. */
public final class TableRows {
    public final Source source;

    final RowReader rows;

    private final boolean strict;
    private final Images images;
    private final Keys keys;
    /** The latest key that an event named, for a table whose key the catalog lacks. Threads may overwrite it. */
    private Keys named = new Keys(List.of());

    public TableRows(Json json, Source source, Omissions omissions, Function<String, ColumnForm> forms) {
        this.source = source;
        strict = json.isStrict();
        rows = new RowReader(json, name -> new RowReader.Member(name, reader(name, forms.apply(name))), List.of());
        images = new Images(source.name(), source.table(), omissions);
        keys = new Keys(source.table());
    }

    private ValueReader reader(String name, ColumnForm form) {
        ValueReader reader = form.reader();
        if (!strict) {
            return reader;
        }
        Strict.require(source.column(name)
                .filter(column ->
                        !column.name().equals(name) && !column.formerNames().contains(name))
                .isEmpty());
        boolean time = form.column().type() instanceof Temporal || form.column().type() == Simple.DATE;
        return parser -> {
            Strict.require(form.isUsual(parser));
            Object value = reader.read(parser);
            Strict.require(!(value instanceof ColumnState) && !(time && value instanceof String));
            return value;
        };
    }

    /** The change to the row at {@code index}. {@code statedKey} is what the event names as its key's columns. */
    public ChangeRecord change(Operation operation, Frame frame, int index, List<String> statedKey, Origin origin) {
        Keys key = source.knowsKey() ? keys : named;
        if (!source.knowsKey() && !key.names().equals(statedKey)) {
            named = key = new Keys(statedKey);
        }
        StructuredData data = frame.data().get(index);
        StructuredData old = index < frame.old().size() ? frame.old().get(index) : null;
        if (strict) {
            Strict.require(frame.note.unavailable() == null
                    && (operation == Operation.UPDATE || frame.old == null)
                    && Source.namedIn(frame) != null
                    && images.missingIn(data).isEmpty());
        }
        Change change = images.of(operation, data, old, key.names(), frame.note);
        boolean partial = source.table() == null
                && operation == Operation.UPDATE
                && frame.note.unavailable() == null
                && images.mayBePartial(old, key.names());
        return ChangeRecord.of(
                operation == Operation.CREATE && frame.note.snapshot() ? Operation.SNAPSHOT : operation,
                partial ? origin.metadata().with(MetadataKey.PARTIAL, true) : origin.metadata(),
                key.of((StructuredData) (operation == Operation.DELETE ? change.before() : change.after())),
                change);
    }

    /** Gives a failure this table as its place. */
    public OpenCdcException locate(OpenCdcException failure) {
        TableName name = source.name();
        return name == null ? failure : failure.inTable(name.qualified());
    }
}
