package dev.opencdc4j.dialects.internal.binlog;

import static dev.opencdc4j.model.ColumnState.ABSENT;
import static dev.opencdc4j.model.ColumnState.UNAVAILABLE;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Why a row may lack a column, beside being older than it.
 *
 * @param rowImage the server's {@code binlog_row_image}, or null if it is not known
 * @param sendsNulls whether a NULL is sent, or null if that is not known
 * @param excluded whether the connector leaves this column of this table out
 */
public record Omissions(
        @Nullable String rowImage, @Nullable Boolean sendsNulls, BiPredicate<TableName, String> excluded) {
    /** Of what our writers write. */
    static final Omissions UNSTATED = new Omissions(null, null, (table, column) -> false);

    public static Omissions of(
            Settings settings, @Nullable Boolean sendsNulls, BiPredicate<TableName, String> excluded) {
        return new Omissions(
                settings.choice("binlog_row_image", List.of("full", "minimal", "noblob"))
                        .orElse(null),
                sendsNulls,
                excluded);
    }

    boolean isImage(String kind) {
        return kind.equals(rowImage);
    }

    boolean dropsNulls() {
        return Boolean.FALSE.equals(sendsNulls);
    }

    /** What NOBLOB leaves out unless it has changed. */
    static boolean isBlob(Column column) {
        ColumnType type = column.type();
        return type.equals(ColumnType.TEXT)
                || type.equals(ColumnType.BINARY)
                || type == Simple.JSON
                || type == Simple.GEOMETRY;
    }

    /** The cell of a column that {@code data} lacks. {@code mayBeMinimal}: the event is as under MINIMAL. */
    @Nullable
    Object cellOf(TableName table, Column column, Operation operation, boolean mayBeMinimal) {
        boolean mayBePartial = operation != Operation.SNAPSHOT && !isImage("full");
        if (excluded.test(table, column.name())) {
            return UNAVAILABLE;
        } else if (dropsNulls() && column.nullable()) {
            return mayBePartial && rowImage != null ? UNAVAILABLE : null;
        } else if (mayBePartial && operation == Operation.CREATE) {
            // A column that the insert left out got the default of that day.
            if (!column.backfill().equals(column.defaultValue())) {
                return UNAVAILABLE;
            }
        } else if (mayBePartial && (mayBeMinimal || isBlob(column))) {
            return UNAVAILABLE;
        }
        boolean mayHideNull = sendsNulls == null && column.nullable() && column.backfill() instanceof Default.Constant;
        return mayHideNull ? UNAVAILABLE : ABSENT;
    }
}
