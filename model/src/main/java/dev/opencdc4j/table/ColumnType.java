package dev.opencdc4j.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a column holds, whatever the database calls it and however a dialect spells it. */
public sealed interface ColumnType {
    Int INT8 = new Int(8, false);
    Int INT16 = new Int(16, false);
    Int INT32 = new Int(32, false);
    Int INT64 = new Int(64, false);
    Text TEXT = new Text(null);
    Binary BINARY = new Binary(null);

    /** Types without parameters. */
    enum Simple implements ColumnType {
        /** A {@code Boolean}. */
        BOOLEAN,
        /** MySQL's BOOLEAN, which is a {@code tinyint(1)}: a {@code Byte} that is meant to be 0 or 1. */
        TINY_BOOLEAN,
        /** A {@code Float}. */
        FLOAT,
        /** A {@code Double}. */
        DOUBLE,
        /** A {@code UUID}. */
        UUID,
        /** JSON text in a {@code String}. */
        JSON,
        /** XML text in a {@code String}. */
        XML,
        /** A {@code LocalDate}. */
        DATE,
        /** MySQL's YEAR, an {@code Integer}. */
        YEAR,
        /** PostgreSQL's interval, an {@code Interval}. */
        INTERVAL,
        /** PostgreSQL's own point, a {@code Point}. */
        POINT,
        /** Any other spatial value, a {@code Geometry}. */
        GEOMETRY,
        /** A type that connectors do not map, such as a composite. Where it is sent at all, it is its text. */
        OPAQUE,
        /** Any value, as in a document store. */
        ANY
    }

    /**
     * A whole number, held in the smallest of {@code Byte}, {@code Short}, {@code Integer}, {@code Long} and
     * {@code BigInteger} that fits the type's range.
     *
     * @param bits 8, 16, 24, 32 or 64
     * @param unsigned whether the range starts at zero
     */
    record Int(int bits, boolean unsigned) implements ColumnType {
        public Int {
            if (bits != 8 && bits != 16 && bits != 24 && bits != 32 && bits != 64) {
                throw new IllegalArgumentException("an integer has 8, 16, 24, 32 or 64 bits, not " + bits);
            }
        }
    }

    /**
     * A {@code BigDecimal}; NaN and the infinities are the {@code Double} of that name.
     *
     * @param precision the most digits, or null for no limit
     * @param scale the digits after the point, or null where each value has its own
     */
    record Decimal(@Nullable Integer precision, @Nullable Integer scale) implements ColumnType {}

    /**
     * A {@code String}.
     *
     * @param maxLength the most characters, or null for no limit
     */
    record Text(@Nullable Integer maxLength) implements ColumnType {}

    /**
     * {@code Bytes}.
     *
     * @param maxLength the most bytes, or null for no limit
     */
    record Binary(@Nullable Integer maxLength) implements ColumnType {}

    /**
     * {@code Bits}.
     *
     * @param length the number of bits or, if {@code varying}, the most; null for no limit
     * @param varying whether values may be shorter
     */
    record BitString(@Nullable Integer length, boolean varying) implements ColumnType {}

    /**
     * A time of day, a timestamp or a length of time.
     *
     * @param kind which of them
     * @param precision the digits after the second, 0 to 9
     */
    record Temporal(Kind kind, int precision) implements ColumnType {
        public Temporal {
            if (precision < 0 || precision > 9) {
                throw new IllegalArgumentException("a time has 0 to 9 digits after the second, not " + precision);
            }
        }

        /** The kinds of {@link Temporal}. */
        public enum Kind {
            /** A {@code LocalTime}. */
            TIME,
            /** An {@code OffsetTime} in UTC. */
            TIME_TZ,
            /** A {@code LocalDateTime}: PostgreSQL's timestamp, MySQL's DATETIME. */
            TIMESTAMP,
            /** An {@code Instant}: PostgreSQL's timestamptz, MySQL's TIMESTAMP. */
            TIMESTAMP_TZ,
            /** A {@code Duration}: MySQL's TIME, which is signed and runs to 838 hours. */
            DURATION
        }
    }

    /**
     * One label, a {@code String}.
     *
     * @param name the name of a type that columns share, or null for labels declared in the column
     * @param labels the labels in their declared order
     */
    record Enumeration(@Nullable String name, List<String> labels) implements ColumnType {
        public Enumeration {
            labels = List.copyOf(labels);
        }
    }

    /**
     * MySQL's SET: a {@code String} of labels joined by commas.
     *
     * @param labels the labels in their declared order
     */
    record LabelSet(List<String> labels) implements ColumnType {
        public LabelSet {
            labels = List.copyOf(labels);
        }
    }

    /**
     * A {@code List}, whose elements may be null.
     *
     * @param element the type of the elements
     */
    record ListOf(ColumnType element) implements ColumnType {}

    /**
     * A {@code Map} with string keys, whose values may be null.
     *
     * @param value the type of the values
     */
    record MapOf(ColumnType value) implements ColumnType {}

    /**
     * A nested document with known fields, a {@code Map} by field name.
     *
     * @param fields its fields
     */
    record Struct(List<Column> fields) implements ColumnType {
        public Struct {
            fields = List.copyOf(fields);
        }
    }
}
