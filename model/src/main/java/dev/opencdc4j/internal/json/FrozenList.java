package dev.opencdc4j.internal.json;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An immutable list that may hold nulls. Unlike a view, it is known to be one, so it need not be copied again. */
final class FrozenList<T> extends AbstractList<@Nullable T> implements RandomAccess {
    final @Nullable Object[] elements;

    FrozenList(@Nullable Object[] elements) {
        this.elements = elements;
    }

    @Override
    @SuppressWarnings("unchecked") // Its maker put only T's in.
    public @Nullable T get(int index) {
        return (T) elements[index];
    }

    @Override
    public int size() {
        return elements.length;
    }
}
