package dev.opencdc4j.typed;

/**
 * Between a column's value in an event and its Java type in a record. NULL never reaches it.
 *
 * @param <T> the Java type
 * @see Converters
 */
public interface Converter<T> {
    /** The Java value. If {@code T} cannot hold it exactly, any exception will do: the caller adds the place. */
    T read(Object value);

    /** The value for an event, of the class that the column's {@link dev.opencdc4j.table.ColumnType} names. */
    Object write(T value);
}
