package dev.opencdc4j.dialects.internal.connectjson;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of many remembered prefixes a message starts with: a few single bits lead to the one candidate, and
 * one comparison confirms it. No prefix may start another. When it is full it starts again.
 */
final class PrefixTree<V> {
    /** What is known of a prefix takes some ten times its room. Thousands of tables fit where the heap allows it. */
    private static final long MOST_BYTES =
            Math.min(64 << 20, Math.max(2 << 20, Runtime.getRuntime().maxMemory() / 64));

    private static final long MOST_PREFIXES = MOST_BYTES / 2048;

    private volatile @Nullable Node<V> root;
    private int bytes;
    private int count;

    private sealed interface Node<V> {}

    /** A prefix and what is known about it. */
    @SuppressWarnings("ArrayRecordComponent") // It never leaves this package, and is never compared.
    record Leaf<V>(byte[] prefix, V value) implements Node<V> {}

    private record Fork<V>(int index, int bit, Node<V> clear, Node<V> set) implements Node<V> {
        boolean isSet(byte[] bytes) {
            return index < bytes.length && (bytes[index] & bit) != 0;
        }
    }

    @Nullable
    Leaf<V> find(byte[] message) {
        Node<V> node = root;
        while (node instanceof Fork<V> fork) {
            node = fork.isSet(message) ? fork.set : fork.clear;
        }
        return node instanceof Leaf<V> leaf
                        && message.length >= leaf.prefix.length
                        && Arrays.equals(leaf.prefix, 0, leaf.prefix.length, message, 0, leaf.prefix.length)
                ? leaf
                : null;
    }

    synchronized void add(byte[] prefix, V value) {
        Node<V> old = root;
        bytes += prefix.length;
        if (++count > MOST_PREFIXES || bytes > MOST_BYTES) {
            old = null;
            count = 1;
            bytes = prefix.length;
        }
        Leaf<V> leaf = new Leaf<>(prefix, value);
        root = old == null ? leaf : with(old, leaf);
    }

    private Node<V> with(Node<V> node, Leaf<V> added) {
        if (node instanceof Fork<V> fork) {
            return fork.isSet(added.prefix)
                    ? new Fork<>(fork.index, fork.bit, fork.clear, with(fork.set, added))
                    : new Fork<>(fork.index, fork.bit, with(fork.clear, added), fork.set);
        }
        byte[] other = ((Leaf<V>) node).prefix;
        int index = Arrays.mismatch(other, added.prefix);
        if (index < 0 || index == other.length || index == added.prefix.length) {
            return added;
        }
        int bit = Integer.lowestOneBit(other[index] ^ added.prefix[index]);
        return (added.prefix[index] & bit) != 0
                ? new Fork<>(index, bit, node, added)
                : new Fork<>(index, bit, added, node);
    }
}
