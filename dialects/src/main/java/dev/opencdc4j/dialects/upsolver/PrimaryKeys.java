package dev.opencdc4j.dialects.upsolver;

import dev.opencdc4j.dialects.internal.rows.SpeltValues;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.types.TypeTags;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Spelling;
import java.util.ArrayList;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code primary_key}: a key's value as text, without the names of its columns. */
final class PrimaryKeys {
    private PrimaryKeys() {}

    /** Null if the key is not known. Several columns are a JSON array, so that different keys have different texts. */
    static @Nullable String textOf(@Nullable Data key) {
        if (!(key instanceof StructuredData columns)) {
            return key == null ? null : key.bytes().toUtf8();
        }
        Map<String, @Nullable Object> values = columns.asMap();
        if (values.isEmpty() || !columns.isWhole()) {
            return null;
        }
        Object only = values.size() == 1 ? values.values().iterator().next() : null;
        // By name, since a key's columns have no order that every dialect keeps.
        return only != null && TypeTags.isSingleValue(only) && !only.equals("")
                ? Spelling.of(only)
                : JsonOut.text(new ArrayList<>(new TreeMap<>(values).values()));
    }

    /** The key of an event whose row does not hold it: raw, unless it is one column whose text has one meaning. */
    static Data keyOf(String text, @Nullable Table table) {
        if (table != null && table.key().size() == 1 && !text.startsWith("[")) {
            String column = table.key().get(0);
            ColumnType type = SpeltValues.typeOf(table, column);
            try {
                if (type instanceof ColumnType.Int || type instanceof ColumnType.Text || type == Simple.UUID) {
                    return StructuredData.of(Map.of(column, Values.parse(type, text, Limits.DEFAULT)));
                }
            } catch (OpenCdcException notOfThatColumn) {
                // It stays raw.
            }
        }
        return new RawData(Bytes.ofUtf8(text));
    }
}
