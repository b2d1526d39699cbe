package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.Times;
import dev.opencdc4j.internal.types.TypeTags;
import dev.opencdc4j.value.Bytes;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.List;
import java.util.Map;

/** Admits a caller's value to the model, where everything is immutable and has a spelling. */
final class Immutables {
    private Immutables() {}

    static Object copyOf(Object value) {
        if (value instanceof OffsetTime time) {
            return Times.inUtc(time);
        } else if (TypeTags.isSingleValue(value)) {
            return value;
        } else if (value instanceof List<?> list) {
            return Plain.mapElements(list, Immutables::copyOf);
        } else if (value instanceof Map<?, ?> map) {
            return Plain.mapValues(map, (name, member) -> copyOf(member));
        } else if (value instanceof byte[] bytes) {
            return Bytes.of(bytes);
        } else if (value instanceof OffsetDateTime timestamp) {
            return timestamp.toInstant();
        } else if (value instanceof RawData raw) {
            return raw.bytes();
        } else if (value instanceof StructuredData nested && nested.isWhole()) {
            return nested.asMap();
        }
        throw new OpenCdcException(
                Kind.UNREPRESENTABLE,
                "a " + value.getClass().getName() + " is not a column value; ColumnType lists the classes that are");
    }
}
