package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.types.TypeTags;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the values of one event, and refuses those that would be read back as others. */
final class ValuePrinter {
    private final JsonOut out;
    private final Limits limits;
    private final Losses losses;
    private final Notes notes;

    private String field = "";
    private boolean declared;

    ValuePrinter(JsonOut out, Limits limits, Losses losses, Notes notes) {
        this.out = out;
        this.limits = limits;
        this.losses = losses;
        this.notes = notes;
    }

    /** Writes a top-level field's value, by a short way if it is text or has a tag and is of its column's class. */
    void print(Documents.Member member, @Nullable Object value, int depth) {
        Column column = member.column();
        if (value != null && value.getClass() == member.valueClass()) {
            if (value instanceof String text) {
                out.string(text);
                return;
            }
            Tag tag = value instanceof BigDecimal ? null : Tag.of(value);
            if (tag != null && depth < limits.depth()) {
                tag.write(out, value, notes);
                return;
            }
        }
        print(member.name(), column != null, column == null ? Simple.ANY : column.type(), value, depth);
    }

    /** Writes a value in or of the field {@code name}, under {@code depth} levels of JSON. */
    void print(String name, boolean inCatalog, ColumnType type, @Nullable Object value, int depth) {
        field = name;
        declared = inCatalog;
        try {
            print(type, value, depth);
        } catch (OpenCdcException e) {
            throw e.inColumn(name);
        }
    }

    private void print(ColumnType type, @Nullable Object value, int depth) {
        if (value == null) {
            out.literal("null");
        } else if (value instanceof String text && (type instanceof ColumnType.Text || type == Simple.ANY)) {
            out.string(text);
        } else if (TypeTags.isSingleValue(value)) {
            printSingle(type, value, depth);
        } else if (value instanceof List<?> elements) {
            limits.checkDepth(depth + 1);
            out.startArray();
            elements.forEach(element -> print(ColumnValues.within(type, 0), element, depth + 1));
            out.endArray();
        } else {
            limits.checkDepth(depth + 1);
            printMap(type, Plain.object(value), depth + 1);
        }
    }

    /** A map whose first key is a tag's name would be read as that tag, so another key goes first. */
    private void printMap(ColumnType type, Map<String, @Nullable Object> map, int depth) {
        out.startObject();
        String first = map.keySet().stream()
                .filter(name -> Tag.named(name) == null)
                .findFirst()
                .orElse(null);
        if (first != null) {
            printMember(type, first, map.get(first), depth);
            map.forEach((name, member) -> {
                if (!name.equals(first)) {
                    printMember(type, name, member, depth);
                }
            });
        } else if (!map.isEmpty()) {
            losses.ofRows("a map whose only keys are names of type tags, such as $date", field);
        }
        out.endObject();
    }

    private void printMember(ColumnType type, String name, @Nullable Object value, int depth) {
        out.name(name);
        print(Values.memberType(type, name), value, depth);
    }

    private void printSingle(ColumnType type, Object value, int depth) {
        Object stored = ColumnValues.stored(value);
        if (stored instanceof BigDecimal decimal) {
            limits.checkDecimal(decimal);
        }
        if (value.getClass() != Values.classOf(type) && !isReadable(type, value, stored)) {
            out.literal("null");
            return;
        }
        Tag tag = Tag.of(stored);
        if (tag == null) {
            out.value(stored);
        } else {
            limits.checkDepth(depth + 1);
            tag.write(out, stored, notes);
        }
    }

    /** Notes any loss in a value that is not of its column's own class. False if it could not be read at all. */
    private boolean isReadable(ColumnType type, Object value, Object stored) {
        Object back;
        try {
            back = ColumnValues.typed(
                    type, stored instanceof JsonNumber number ? ExtendedJson.number(number.text()) : stored, limits);
        } catch (OpenCdcException unreadable) {
            back = null;
        }
        if (!Values.fit(type, value).equals(back)) {
            String kind = value.getClass().getSimpleName();
            if (declared) {
                losses.ofRows("a " + kind + " value that neither a tag nor its column's type gives back", field);
            } else {
                losses.ofDetail("the type of a " + kind + " value, which a reader learns from the table's SQL");
            }
        }
        return back != null;
    }
}
