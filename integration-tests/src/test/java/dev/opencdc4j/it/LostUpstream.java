package dev.opencdc4j.it;

import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The kinds of value that Debezium loses or alters before any consumer sees them; docs/debezium.md has the same. */
enum LostUpstream {
    NEVER_SENT(
            m -> m.read == ColumnState.UNAVAILABLE && (!m.table.streams(m.column) || (m.old() && m.sql("tsvector")))),
    DEFAULT_IN_PLACE_OF_NULL(m -> m.truth == null && !m.column.defaultValue().equals(Default.NONE) && !m.is("numeric")),
    NON_FINITE_DECIMAL(m -> m.read == null
            && m.column.type() instanceof ColumnType.Decimal
            && m.text().matches("NaN|Infinity")),
    DECIMAL_AS_DOUBLE(m -> (m.is("double") || (m.old() && m.sql("money")))
            && m.read instanceof BigDecimal read
            && read.doubleValue() == Double.parseDouble(m.text())),
    TOAST_AS_NULL(m -> m.table.name().name().equals("t_toast") && m.read == null && (m.sql("numeric") || m.old())),
    ARRAY_OF_ARRAYS(m -> m.truth instanceof List<?> rows && !rows.isEmpty() && rows.get(0) instanceof List),
    NULL_IN_ENUM_ARRAY(m -> m.sql("mood[]") && m.read == null),
    VARBIT_LENGTH(m -> m.read instanceof Bits bits
            && m.sql("bit varying")
            && bits.toBigInteger().equals(new Bits(m.text()).toBigInteger())),
    INTERVAL_AS_MICROSECONDS(m -> m.read instanceof Interval read
            && read.months() == 0
            && read.days() == 0
            && !m.is("string")
            && !m.is("structured")),
    MICROSECONDS_CUT(
            m -> m.is("double") && m.read != null && withoutMicros(m.text()).equals(m.spelt())),
    TIME_OUTSIDE_A_DAY(m ->
            (m.is("double") || m.is("string") || m.is("structured")) && m.text().matches("(-\\d+|24|\\d{3}):.*")),
    /** The truth was selected in UTC, which turns 24:00 into 00:00; the event is right. */
    END_OF_DAY_WITH_ZONE(m -> m.text().equals("00:00:00Z") && m.spelt().equals("24:00:00Z")),
    ZERO_DATE(m -> m.text().matches("0000|\\d{4}-(00-|\\d\\d-00).*")),
    EARLY_DATE(m -> (m.mariaDb() || m.old()) && m.text().matches("(0001|1582|-0043)-.*")),
    FLOAT_CUT_IN_SNAPSHOT(m -> m.mariaDb() && m.column.name().equals("c_float") && m.id < 100),
    TABLE_LEARNT_FROM_THE_LOG(
            m -> m.table.name().name().equals("t_late") && m.column.name().matches("c_real|c_boolean")),
    UUID_ENDING_IN_ZERO(m -> m.mariaDb() && m.sql("uuid") && m.text().endsWith("00")),
    LTREE_IN_OLD_RELEASE(m -> m.old() && m.sql("ltree") && m.read == null);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda without state.
    private final Predicate<Miss> covers;

    LostUpstream(Predicate<Miss> covers) {
        this.covers = covers;
    }

    static Optional<LostUpstream> explaining(Miss miss) {
        return Arrays.stream(values()).filter(kind -> kind.covers.test(miss)).findFirst();
    }

    private static String withoutMicros(String time) {
        return time.replaceAll("(\\.\\d{3})\\d+", "$1").replaceAll("\\.000\\b", "");
    }

    /** A value that was read, or UNAVAILABLE, where the database has another. */
    record Miss(
            Recording recording,
            Table table,
            int id,
            Column column,
            @Nullable Object read,
            @Nullable Object truth) {
        boolean is(String variant) {
            return recording.name().endsWith("-" + variant);
        }

        boolean old() {
            return is("1.4.2");
        }

        boolean mariaDb() {
            return recording.name().startsWith("mariadb");
        }

        boolean sql(String type) {
            return column.sqlType().startsWith(type);
        }

        String text() {
            return String.valueOf(truth);
        }

        String spelt() {
            return read instanceof List<?> list
                    ? list.stream()
                            .map(element -> element == null ? null : Spelling.of(element))
                            .toList()
                            .toString()
                    : read == null ? "null" : Spelling.of(read);
        }

        @Override
        public String toString() {
            return table.name() + " " + id + " " + column.name() + ": read " + spelt() + ", truth " + truth;
        }
    }
}
