package dev.opencdc4j.kafka.internal.structs;

import dev.opencdc4j.internal.cache.Memo;
import java.util.function.Function;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out for each of Connect's schemas. Debezium makes an equal schema anew whenever PostgreSQL
 * repeats a table's description, and comparing two takes longer than converting a row, so identity is asked first.
 *
 * @param <V> what is worked out
 */
public final class SchemaMemo<V> {
    private final Memo<Identity, V> byIdentity = new Memo<>(8192);
    private final Memo<Schema, V> byEquality = new Memo<>(8192);
    private final Function<Identity, V> lookUp;

    private record Identity(Schema schema) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Identity that && schema == that.schema;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(schema);
        }
    }

    public SchemaMemo(Function<Schema, V> compute) {
        lookUp = identity -> byEquality.get(identity.schema, compute);
    }

    public V get(Schema schema) {
        return byIdentity.get(new Identity(schema), lookUp);
    }
}
