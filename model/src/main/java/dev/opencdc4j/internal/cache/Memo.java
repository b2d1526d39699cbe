package dev.opencdc4j.internal.cache;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers results for any number of threads. When it is full it starts again, which needs no bookkeeping on a hit.
 * A capacity cannot tell how wide the tables are or how small the heap is, so it also forgets when memory runs short.
 */
public final class Memo<K, V> {
    private volatile SoftReference<Map<K, V>> held = new SoftReference<>(null);
    private final AtomicLong weight = new AtomicLong();
    private final long capacity;
    private final ToLongFunction<V> scale;

    /** Holds up to {@code capacity} entries. */
    public Memo(int capacity) {
        this(capacity, value -> 1);
    }

    /** Holds entries up to a total weight of {@code capacity}. */
    public Memo(long capacity, ToLongFunction<V> scale) {
        this.capacity = capacity;
        this.scale = scale;
    }

    public @Nullable V get(K key) {
        Map<K, V> entries = held.get();
        return entries == null ? null : entries.get(key);
    }

    public V get(K key, Function<K, V> compute) {
        V value = get(key);
        if (value == null) {
            value = compute.apply(key);
            put(key, value);
        }
        return value;
    }

    public void put(K key, V value) {
        Map<K, V> entries = held.get();
        if (entries == null) {
            entries = new ConcurrentHashMap<>();
            held = new SoftReference<>(entries);
            weight.set(0);
        }
        long added = scale.applyAsLong(value);
        V replaced = entries.put(key, value);
        if (weight.addAndGet(added - (replaced == null ? 0 : scale.applyAsLong(replaced))) > capacity) {
            entries.clear();
            entries.put(key, value);
            weight.set(added);
        }
    }
}
