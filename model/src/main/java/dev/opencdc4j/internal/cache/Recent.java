package dev.opencdc4j.internal.cache;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest entries of a map that would otherwise grow without end. For one thread. */
public final class Recent<K, V> {
    private final Map<K, V> entries = new LinkedHashMap<>();
    private final int capacity;

    public Recent(int capacity) {
        this.capacity = capacity;
    }

    public void put(K key, V value) {
        entries.remove(key);
        entries.put(key, value);
        if (entries.size() > capacity) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    public @Nullable V get(K key) {
        return entries.get(key);
    }

    public @Nullable V remove(K key) {
        return entries.remove(key);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }
}
