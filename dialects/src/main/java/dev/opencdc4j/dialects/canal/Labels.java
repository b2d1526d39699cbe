package dev.opencdc4j.dialects.canal;

import dev.opencdc4j.dialects.internal.binlog.MySqlValues;
import dev.opencdc4j.dialects.internal.rows.ValueReader;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.ColumnType;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Canal prints an ENUM as the number of its label, from 1, and a SET as a number with a bit for each. */
final class Labels {

    private Labels() {}

    /** The labels of an ENUM or a SET; null for any other type. */
    static @Nullable List<String> of(ColumnType type) {
        return type instanceof ColumnType.Enumeration one
                ? one.labels()
                : type instanceof ColumnType.LabelSet set ? set.labels() : null;
    }

    static boolean isNumber(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        for (int i = first; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return text.length() > first;
    }

    /** Without {@code mysqlType}, the event is another producer's and may have the labels themselves. */
    static ValueReader reader(ColumnType type, List<String> labels, boolean stated, Limits limits) {
        return parser -> {
            String text = MySqlValues.text(parser);
            if (!isNumber(text)) {
                return text;
            } else if (labels.isEmpty()) {
                throw new OpenCdcException(
                        Kind.SETTINGS,
                        "the value is a label's number, and the event has no labels; give the table's SQL (--tables)");
            }
            BigInteger number = MySqlValues.bits(parser, limits);
            String numbered = type instanceof ColumnType.LabelSet ? some(number, labels) : one(number, labels);
            if (!stated && labels.contains(text) && numbered == null) {
                return text;
            } else if (numbered == null) {
                throw OpenCdcException.expected(
                        "a number that stands for the column's " + labels.size() + " labels", text);
            } else if (!stated && labels.contains(text) && !text.equals(numbered)) {
                throw OpenCdcException.expected("a mysqlType, to tell a label from a label's number", text);
            }
            return numbered;
        };
    }

    /** 0 is the empty value that MySQL stores for an unknown label. */
    private static @Nullable String one(BigInteger number, List<String> labels) {
        return number.signum() == 0
                ? ""
                : number.compareTo(BigInteger.valueOf(labels.size())) <= 0 ? labels.get(number.intValue() - 1) : null;
    }

    private static @Nullable String some(BigInteger bits, List<String> labels) {
        return bits.bitLength() > labels.size()
                ? null
                : IntStream.range(0, bits.bitLength())
                        .filter(bits::testBit)
                        .mapToObj(labels::get)
                        .collect(Collectors.joining(","));
    }

    /** The number of a value, or the value itself if the column has no such label. */
    static String print(ColumnType type, List<String> labels, String value) {
        if (value.isEmpty() && (type instanceof ColumnType.LabelSet || !labels.contains(value))) {
            return "0";
        } else if (type instanceof ColumnType.Enumeration) {
            return labels.contains(value) ? Integer.toString(labels.indexOf(value) + 1) : value;
        }
        BigInteger bits = BigInteger.ZERO;
        for (String label : value.split(",", -1)) {
            if (!labels.contains(label)) {
                return value;
            }
            bits = bits.setBit(labels.indexOf(label));
        }
        return bits.toString();
    }
}
