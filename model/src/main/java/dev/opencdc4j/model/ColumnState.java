package dev.opencdc4j.model;

/** What a row image says about a column. */
public enum ColumnState {
    /** It has a value, and the image holds it. */
    VALUE,
    /** It is NULL. */
    NULL,
    /** This version of the table has no such column. */
    ABSENT,
    /** The source did not send it: an unchanged TOAST value, say, or most of a deleted row. */
    UNAVAILABLE
}
