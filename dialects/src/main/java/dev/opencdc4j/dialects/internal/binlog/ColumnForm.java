package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.dialects.internal.rows.ValueReader;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** How a dialect prints the values of one column. */
public interface ColumnForm {
    /** The column as it is printed. */
    Column column();

    ValueReader reader();

    /** Whether the value at the parser is of the kind that the table's schema has for it. See {@link Strict}. */
    boolean isUsual(JsonParser parser);

    void write(JsonOut out, Object value);

    /** Whether a reader gets this very value back. Nearly every value is spared the trial. */
    default boolean carries(Object value, Zone zone, Json json) {
        ColumnType type = column().type();
        if (value.getClass() == Values.classOf(type)
                && (type instanceof ColumnType.Text
                        || type instanceof ColumnType.Int
                        || (type instanceof Temporal && (zone.isFixed() || !(value instanceof Instant)))
                        || type instanceof ColumnType.Decimal
                        || value instanceof Boolean
                        || value instanceof LocalDate
                        || value instanceof Double
                        || value instanceof Float
                        || value instanceof UUID)) {
            return true;
        }
        try {
            JsonOut out = JsonOut.plain(64);
            write(out, value);
            Object read = json.<@Nullable Object>read(
                    out.toBytes(),
                    parser -> parser.currentToken() == JsonToken.VALUE_NULL ? null : reader().read(parser));
            return read != null && same(read, value, json);
        } catch (OpenCdcException notOfThatType) {
            return false;
        }
    }

    /** MySQL keeps no spaces in JSON, and a narrower value from before a migration is the wider one. */
    private boolean same(Object read, Object value, Json json) {
        return read.equals(Values.fit(column().type(), value))
                || (column().type() == Simple.JSON
                        && value instanceof String text
                        && read.equals(JsonOut.text(json.parse(text))));
    }
}
