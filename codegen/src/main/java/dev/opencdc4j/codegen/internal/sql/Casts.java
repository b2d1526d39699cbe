package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the server stores for a value in a column of some type. Null means that it is not certain. */
final class Casts {
    /** Text that the server keeps as it is given, unlike an address or a range, which it respells. */
    private static final Pattern VERBATIM = Pattern.compile("(character|char|varchar|bpchar|name|ltree|\\w*text)\\b.*");

    private static final Pattern FLOAT_DIGITS = Pattern.compile("\\w+\\(\\d+,(\\d\\d?)\\).*");
    private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");
    private static final int LARGEST_SCALE = 1000;

    private Casts() {}

    static @Nullable Object cast(Object value, SqlType declared, boolean postgres) {
        try {
            return convert(value, declared.base(), postgres);
        } catch (OpenCdcException notOfThatType) {
            return null;
        }
    }

    private static @Nullable Object convert(Object value, SqlType type, boolean postgres) {
        ColumnType logical = type.logical();
        Class<?> kind = Values.classOf(logical);
        if (type instanceof SqlType.ArrayOf array) {
            return logical == Simple.OPAQUE ? null : list(value, array.element());
        } else if (Number.class.isAssignableFrom(kind)) {
            return number(value, type, postgres);
        } else if (logical instanceof ColumnType.Text text) {
            return VERBATIM.matcher(type.sql()).matches() ? text(value, type.sql(), text.maxLength(), postgres) : null;
        } else if (logical instanceof ColumnType.Binary binary) {
            return bytes(value, type.sql().startsWith("binary") ? binary.maxLength() : null, postgres);
        } else if (logical instanceof ColumnType.BitString bits) {
            return bits(value, bits, postgres);
        } else if (logical instanceof ColumnType.Enumeration enumeration) {
            return label(value, enumeration.labels(), postgres);
        } else if (logical instanceof ColumnType.LabelSet set) {
            return value instanceof String text ? labels(text, set.labels()) : null;
        } else if (logical instanceof Temporal temporal) {
            return value instanceof Number || value instanceof List
                    ? null
                    : temporal(Spelling.of(value).strip(), temporal);
        } else if (logical == Simple.BOOLEAN && Values.isInteger(value)) {
            return ((Number) value).longValue() != 0;
        } else if (logical == Simple.OPAQUE || logical == Simple.ANY) {
            return null;
        } else if (value instanceof String text) {
            return fromText(text, type);
        }
        return kind.isInstance(value) && kind != List.class ? value : null;
    }

    private static @Nullable Object fromText(String text, SqlType type) {
        ColumnType logical = type.logical();
        if (logical == Simple.BOOLEAN) {
            return Literals.bool(text);
        } else if (logical == Simple.INTERVAL) {
            return type.sql().equals("interval") ? Literals.interval(text) : null;
        } else if (logical instanceof ColumnType.MapOf) {
            return text.isBlank() ? Map.of() : null;
        } else if (type.sql().equals("jsonb")) {
            return Jsonb.respell(text);
        }
        return Values.parse(logical, text, Limits.DEFAULT);
    }

    private static @Nullable Object list(Object value, SqlType element) {
        List<?> items =
                value instanceof String text ? Literals.array(text) : value instanceof List<?> list ? list : null;
        if (items == null) {
            return null;
        }
        List<@Nullable Object> cast = new ArrayList<>();
        for (Object item : items) {
            Object each = item == null ? null : cast(item, element, true);
            if (each == null && item != null) {
                return null;
            }
            cast.add(each);
        }
        return Collections.unmodifiableList(cast);
    }

    private static @Nullable Object number(Object value, SqlType type, boolean postgres) {
        ColumnType logical = type.logical();
        boolean floating = logical == Simple.FLOAT || logical == Simple.DOUBLE;
        if (Numbers.isNonFinite(value.toString())) {
            return Values.parse(logical, value.toString(), Limits.DEFAULT);
        } else if (value instanceof Float || value instanceof Double) {
            Object fitted = Values.fit(logical, value);
            return floating && Values.classOf(logical).isInstance(fitted) ? fitted : null;
        }
        BigDecimal number = decimal(value, postgres);
        if (number == null) {
            return null;
        }
        Matcher digits = FLOAT_DIGITS.matcher(type.sql());
        Integer scale = logical instanceof ColumnType.Decimal decimal
                ? decimal.scale()
                : !floating ? (Integer) 0 : digits.matches() ? Integer.valueOf(digits.group(1)) : null;
        if (scale != null && Math.abs(scale) > LARGEST_SCALE) {
            return null;
        }
        number = scale == null ? number : number.setScale(scale, RoundingMode.HALF_UP);
        // MySQL reads a year of one or two digits as one near 2000.
        boolean shortYear = logical == Simple.YEAR
                && number.intValue() < 100
                && !"0000".equals(value)
                && (number.signum() != 0 || value instanceof String);
        return shortYear ? null : Values.parse(logical, number.toPlainString(), Limits.DEFAULT);
    }

    private static @Nullable BigDecimal decimal(Object value, boolean postgres) {
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (value instanceof Bits bits && !postgres) {
            return new BigDecimal(bits.toBigInteger());
        }
        return value instanceof Number || value instanceof String ? Literals.number(value.toString()) : null;
    }

    private static @Nullable String text(Object value, String sql, @Nullable Integer length, boolean postgres) {
        boolean spelt = value instanceof String
                || value instanceof BigDecimal
                || Values.isInteger(value)
                || value instanceof Boolean
                || value instanceof UUID;
        if (!spelt) {
            return null;
        }
        String text = sql.startsWith("char(") ? MySqlTypes.trimSpaces(Spelling.of(value)) : Spelling.of(value);
        int spare = length == null ? 0 : length - text.codePointCount(0, text.length());
        boolean padded = postgres && sql.startsWith("character(");
        return spare < 0 || (padded && spare > 1 << 16) ? null : padded ? text + " ".repeat(spare) : text;
    }

    private static @Nullable Object bytes(Object value, @Nullable Integer paddedTo, boolean postgres) {
        Object bytes = value instanceof String text ? postgres ? Literals.bytea(text) : Bytes.ofUtf8(text) : value;
        if (!(bytes instanceof Bytes found)) {
            return null;
        }
        return paddedTo == null || paddedTo > 255 || paddedTo < found.size()
                ? found
                : Bytes.adopt(Arrays.copyOf(found.toByteArray(), paddedTo));
    }

    private static @Nullable Bits bits(Object value, ColumnType.BitString type, boolean postgres) {
        Integer length = type.length();
        if (postgres) {
            Bits bits = value instanceof String text ? new Bits(text) : value instanceof Bits same ? same : null;
            return bits == null
                            || length == null
                            || bits.length() == length
                            || (type.varying() && bits.length() < length)
                    ? bits
                    : null;
        }
        BigDecimal number = value instanceof Bytes bytes
                ? new BigDecimal(new BigInteger(1, bytes.toByteArray()))
                : value instanceof String ? null : decimal(value, false);
        return number == null || number.signum() < 0 || length == null || length > 64
                ? null
                : Bits.of(number.toBigInteger(), length);
    }

    private static @Nullable String label(Object value, List<String> labels, boolean postgres) {
        if (!(value instanceof String text)) {
            return null;
        } else if (postgres || labels.contains(text)) {
            return labels.contains(text) ? text : null;
        }
        return labels.stream()
                .filter(MySqlTypes.trimSpaces(text)::equalsIgnoreCase)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable String labels(String text, List<String> labels) {
        Set<@Nullable String> chosen = new HashSet<>();
        for (String part : text.isEmpty() ? new String[0] : text.split(",", -1)) {
            chosen.add(label(part, labels, false));
        }
        return chosen.contains(null)
                ? null
                : labels.stream().filter(chosen::contains).collect(Collectors.joining(","));
    }

    /** Servers differ in how they round, and a time without an offset is in the session's zone. */
    private static @Nullable Object temporal(String text, Temporal type) {
        Matcher fraction = FRACTION.matcher(text);
        if (fraction.find() && fraction.group(1).length() > type.precision()) {
            return null;
        }
        boolean dateOnly = type.kind() == Temporal.Kind.TIMESTAMP && text.matches("\\d{4}-\\d\\d-\\d\\d");
        return Values.parse(type, dateOnly ? text + " 00:00:00" : text.replaceFirst(" ?UTC$", "Z"), Limits.DEFAULT);
    }
}
