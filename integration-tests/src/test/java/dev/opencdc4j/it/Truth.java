package dev.opencdc4j.it;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.value.Geometry;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares a value with the text that the database itself gave for it. */
final class Truth {
    private Truth() {}

    static boolean agrees(Column column, @Nullable Object value, @Nullable Object truth) {
        return agrees(column.type(), value, truth);
    }

    private static boolean agrees(ColumnType type, @Nullable Object value, @Nullable Object truth) {
        if (value == null || truth == null) {
            return value == null && truth == null;
        } else if (type instanceof ColumnType.ListOf list) {
            List<?> values = (List<?>) value;
            return truth instanceof List<?> truths
                    && values.size() == truths.size()
                    && IntStream.range(0, values.size())
                            .allMatch(i -> agrees(list.element(), values.get(i), truths.get(i)));
        } else if (!(truth instanceof String)) {
            return false;
        }
        String text = (String) truth;
        if (value instanceof Float number) {
            return number.equals(Float.valueOf(text));
        } else if (value instanceof Double number) {
            return number.equals(Double.valueOf(text));
        } else if (value instanceof BigDecimal number
                && type instanceof ColumnType.Decimal decimal
                && decimal.scale() == null) {
            // Debezium strips the trailing zeros of a numeric without a scale.
            return number.compareTo(new BigDecimal(text)) == 0;
        } else if (value instanceof Map<?, ?> hstore) {
            return hstore.entrySet().stream()
                    .map(entry -> quoted(entry.getKey()) + "=>" + quoted(entry.getValue()))
                    .collect(Collectors.joining(", "))
                    .equals(text);
        } else if (value instanceof Geometry geometry) {
            return new Geometry(geometry.wkb(), null).toString().equals(text);
        }
        return Spelling.of(value).equals(text);
    }

    private static String quoted(@Nullable Object text) {
        return text == null ? "NULL" : '"' + text.toString().replace("\"", "\\\"") + '"';
    }
}
