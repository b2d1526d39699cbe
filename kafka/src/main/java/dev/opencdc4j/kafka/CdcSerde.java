package dev.opencdc4j.kafka;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.kafka.internal.Format;
import dev.opencdc4j.kafka.internal.NamedClasses;
import dev.opencdc4j.typed.TypedTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * One of {@link CdcSerdes}, chosen by properties: for keys that of {@value #ROW_CLASS}, and for values the one that
 * {@value #VALUE_TYPE} names.
 *
 * @param <T> the type of that serde
 */
public final class CdcSerde<T> implements Serde<T> {
    static final String VALUE_TYPE = "opencdc.value.type";
    static final String ROW_CLASS = "opencdc.row.class";

    private final Serializer<T> serializer = new CdcSerializer<>();
    private final Deserializer<T> deserializer = new CdcDeserializer<>();

    /** For Kafka, which then calls {@link #configure}. */
    public CdcSerde() {}

    @Override
    public void configure(Map<String, ?> properties, boolean isKey) {
        serializer.configure(properties, isKey);
        deserializer.configure(properties, isKey);
    }

    @Override
    public Serializer<T> serializer() {
        return serializer;
    }

    @Override
    public Deserializer<T> deserializer() {
        return deserializer;
    }

    @SuppressWarnings("unchecked") // As with any serde that Kafka makes, the properties are all that tells the type.
    static <T> Serde<T> describedBy(Map<String, ?> properties, boolean isKey) {
        return (Serde<T>) choose(properties, isKey);
    }

    private static Serde<?> choose(Map<String, ?> properties, boolean isKey) {
        Format format = Format.of(properties);
        CdcSerdes serdes = new CdcSerdes(format);
        if (isKey) {
            return serdes.anyKey(requiredTable(properties));
        }
        return switch (format.settings()
                .choice(VALUE_TYPE, List.of("events", "event", "changes", "change", "row"))
                .orElse("events")) {
            case "event" -> serdes.event();
            case "changes" -> serdes.changes(requiredTable(properties));
            case "change" -> serdes.change(requiredTable(properties));
            case "row" -> serdes.row(requiredTable(properties));
            default -> serdes.events();
        };
    }

    static Optional<TypedTable<?>> table(Map<String, ?> properties) {
        return NamedClasses.constant(properties, ROW_CLASS, "TABLE", TypedTable.class)
                .map(table -> (TypedTable<?>) table);
    }

    private static TypedTable<?> requiredTable(Map<String, ?> properties) {
        return table(properties)
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS, "set " + ROW_CLASS + " to the generated record, such as com.example.Orders"));
    }

    /** What {@code configure} has set. */
    static <T> T configured(@Nullable T part) {
        if (part == null) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    "configure was not called, as Kafka does only for classes that its properties name; in code, use"
                            + " CdcSerdes or ValidatingSerializer's factories");
        }
        return part;
    }
}
