package dev.opencdc4j.kafka;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.kafka.internal.Format;
import dev.opencdc4j.kafka.internal.MessageKeys;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.typed.RowChange;
import dev.opencdc4j.typed.RowKey;
import dev.opencdc4j.typed.TypedTable;
import java.util.function.Function;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * A serde of one table's keys.
 *
 * @param <R> the table's record
 * @param <K> its key
 */
final class KeySerde<R, K extends RowKey<R>> extends TwoWaySerde<K> {
    private final MessageKeys keys;
    private final TypedTable<R> table;
    private final Metadata metadata;
    private final Function<RowKey<R>, K> cast;

    KeySerde(Format format, TypedTable<R> table, Function<RowKey<R>, K> cast) {
        if (table.table().key().isEmpty()) {
            throw new OpenCdcException(Kind.SETTINGS, "it has no key; take its messages' keys as bytes")
                    .inTable(table.toString());
        }
        this.keys = new MessageKeys(format);
        this.table = table;
        this.metadata = Metadata.builder().table(table.table().name()).build();
        this.cast = cast;
    }

    @Override
    K read(Message message) {
        Tombstone read = keys.read(message.withBytes(message.value(), null));
        RowChange<R> change = table.changeOf(read.toDelete())
                .filter(RowChange::hasKey)
                .orElseThrow(() -> new OpenCdcException(
                                Kind.MALFORMED,
                                "expected a key with the columns "
                                        + table.table().key() + "; where a dialect's keys"
                                        + " name none, take them as bytes, and the row's key from its change")
                        .inTable(table.toString()));
        return cast.apply(change.key());
    }

    @Override
    byte[] write(String topic, @Nullable Headers headers, K key) {
        return keys.write(topic, headers, metadata, table.dataOfKey(key));
    }
}
