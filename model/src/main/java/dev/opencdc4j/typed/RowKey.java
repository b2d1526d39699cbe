package dev.opencdc4j.typed;

import java.util.List;

/**
 * The key of a row, fit to be the key of a map. Each generated record has a nested {@code Key} that implements it.
 *
 * @param <R> the record whose key it is
 */
public interface RowKey<R> {
    /** The values of the key's columns, in the key's order. */
    List<?> keyValues();
}
