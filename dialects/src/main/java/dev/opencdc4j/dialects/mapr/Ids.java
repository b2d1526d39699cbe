package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Between a table's key and a document's id, which is text or bytes. A key of one column is its bytes or its exact
 * text; any other is the text of a JSON array. Each key has one id, and no other id is read as that key.
 */
final class Ids {
    /** The key's columns: the catalog's, or else {@code _id}. */
    final RowLayout layout;

    private final List<ColumnType> types;
    private final boolean single;
    private final Json json;

    Ids(Documents documents, List<String> key, Json json) {
        this.layout = RowLayout.of(key.isEmpty() ? List.of(Names.ID) : key);
        this.types = layout.names().stream().map(documents::typeOf).toList();
        Class<?> first = Values.classOf(types.get(0));
        this.single = types.size() == 1 && first != List.class && first != Map.class;
        this.json = json;
    }

    /** Whether the id is itself a column. */
    boolean isColumn() {
        return types.size() == 1 && layout.slotOf(Names.ID) == 0;
    }

    /** The id of a key with these values. */
    static Object idOf(List<@Nullable Object> values) {
        Object only = values.size() == 1 ? values.get(0) : null;
        if (only instanceof String || only instanceof Bytes) {
            return only;
        }
        return only == null || (!(only instanceof Number) && (only instanceof List || only instanceof Map))
                ? JsonOut.conduit(32).value(values).toString()
                : Spelling.of(only);
    }

    /** Whether {@code id}, which is that of {@code key}, is read back as it. */
    boolean givesBack(Object id, List<@Nullable Object> key) {
        for (int i = 0; i < key.size(); i++) {
            Object value = key.get(i);
            if (value == null || value.getClass() != Values.classOf(types.get(i))) {
                return key.equals(valuesOf(id));
            }
        }
        return true;
    }

    /** The key of an id. */
    StructuredData keyOf(Object id) {
        List<@Nullable Object> values = valuesOf(id);
        if (values == null) {
            String form = single ? "the exact text of the key " : "a JSON array, as compact text, of the key ";
            throw OpenCdcException.expected(
                    "an _id that is " + form + layout.names()
                            + " (if it is not, make a text column _id the table's key)",
                    id);
        }
        return layout.adopt(values.toArray());
    }

    /** The values of the key that has this id; null if there is none, as for {@code 007} and an integer. */
    private @Nullable List<@Nullable Object> valuesOf(Object id) {
        try {
            List<?> plain = single ? List.of(id) : Plain.array(json.parse(Plain.string(id)));
            if (plain.size() != types.size()) {
                return null;
            }
            List<@Nullable Object> values = new ArrayList<>(plain.size());
            for (Object value : plain) {
                values.add(
                        value == null || value instanceof Bytes
                                ? value
                                : Values.parse(types.get(values.size()), value, json.limits()));
            }
            return idOf(values).equals(id) ? values : null;
        } catch (OpenCdcException e) {
            if (e.kind() == Kind.LIMIT) {
                throw e;
            }
            return null;
        }
    }
}
