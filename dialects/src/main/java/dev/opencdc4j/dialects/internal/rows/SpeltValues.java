package dev.opencdc4j.dialects.internal.rows;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Types the values of Conduit's JSON, which are spelt out and not encoded. */
public final class SpeltValues {
    private SpeltValues() {}

    /** How to read a member of a row of {@code table}. One that it does not have stays as JSON has it. */
    public static RowReader.Member member(@Nullable Table table, String name, Limits limits) {
        ColumnType type =
                table == null ? null : table.explain(name).map(Column::type).orElse(null);
        return new RowReader.Member(
                name,
                type == null
                        ? Json::plain
                        : parser -> Values.parse(type, Objects.requireNonNull(Json.plain(parser)), limits));
    }
}
