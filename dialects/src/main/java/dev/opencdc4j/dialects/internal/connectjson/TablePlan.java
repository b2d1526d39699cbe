package dev.opencdc4j.dialects.internal.connectjson;

import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.TableShape;
import dev.opencdc4j.dialects.internal.connect.WireColumn;
import dev.opencdc4j.dialects.internal.envelope.RowEvents;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everything needed to read the JSON of one source table under one schema block, or under none. */
public final class TablePlan {
    /** The table as events name it, or null for events that name none. */
    public final @Nullable TableName source;

    public final RowReader rows;
    /** For keys without a schema block of their own. */
    public final RowReader keys;

    public final RowEvents events;

    private final Json json;
    private final TableShape shape;
    private final Memo<String, Optional<Object>> defaults = new Memo<>(4096);

    /** {@code members} says how each field is read, which is {@link JsonValues#member} unless the values are spelt. */
    public TablePlan(
            Json json, @Nullable TableName source, TableShape shape, Function<String, RowReader.Member> members) {
        this.json = json;
        this.source = source;
        this.shape = shape;
        this.rows = new RowReader(json, members, source == null ? List.of() : shape.unsent(source));
        this.keys = new RowReader(json, members, List.of());
        this.events = new RowEvents(
                shape, column -> defaults.get(column, this::statedDefault).orElse(null));
    }

    private Optional<Object> statedDefault(String name) {
        ConnectSchema schema = shape.statedSchema(name);
        WireColumn column =
                schema == null || schema.defaultValue() == null ? null : shape.column(shape.fieldName(name));
        return column == null ? Optional.empty() : JsonValues.defaultOf(column, json);
    }
}
