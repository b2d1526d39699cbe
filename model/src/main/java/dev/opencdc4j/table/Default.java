package dev.opencdc4j.table;

/** What a column holds when nobody gave it a value. */
public sealed interface Default {
    /** No default, which is the same as {@code DEFAULT NULL}. */
    Default NONE = new None();

    /** The type of {@link #NONE}. */
    record None() implements Default {}

    /**
     * The same value for every row.
     *
     * @param value a value of the column's {@link ColumnType}
     */
    record Constant(Object value) implements Default {}

    /**
     * A value that only the database can work out, such as {@code now()} or the next serial number.
     *
     * @param sql the expression
     */
    record Expression(String sql) implements Default {}
}
