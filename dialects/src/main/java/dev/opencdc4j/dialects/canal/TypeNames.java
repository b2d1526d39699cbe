package dev.opencdc4j.dialects.canal;

import dev.opencdc4j.dialects.internal.binlog.MySqlValues;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.internal.types.TypeTags;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Between column types and Canal's {@code mysqlType} and {@code sqlType}. */
final class TypeNames {
    private static final Pattern TYPE =
            Pattern.compile("\\s*+([a-z0-9]++)[a-z ]*+(?:\\(\\s*+(\\d{1,9})\\s*+(?:,\\s*+(\\d{1,9})\\s*+)?\\))?");
    private static final Pattern LABEL = Pattern.compile("(?s)'((?:[^'\\\\]++|''|\\\\.)*+)'");
    private static final Pattern ESCAPE = Pattern.compile("(?s)''|\\\\(.)");

    private TypeNames() {}

    /** A type that MySQL does not have, or not under this name, is {@code ANY}. */
    static ColumnType parse(String mysqlType) {
        String lower = mysqlType.toLowerCase(Locale.ROOT);
        Matcher type = TYPE.matcher(lower);
        if (!type.lookingAt()) {
            return Simple.ANY;
        }
        Integer size = type.group(2) == null ? null : Integer.valueOf(type.group(2));
        int digits = size == null ? 0 : Math.min(size, 9);
        boolean unsigned = lower.contains("unsigned") || lower.contains("zerofill");
        return switch (type.group(1)) {
            case "bool", "boolean" -> Simple.TINY_BOOLEAN;
            case "tinyint" -> digits == 1 && !unsigned ? Simple.TINY_BOOLEAN : new ColumnType.Int(8, unsigned);
            case "smallint" -> new ColumnType.Int(16, unsigned);
            case "mediumint" -> new ColumnType.Int(24, unsigned);
            case "int", "integer" -> new ColumnType.Int(32, unsigned);
            case "bigint" -> new ColumnType.Int(64, unsigned);
            case "serial" -> new ColumnType.Int(64, true);
            case "decimal", "dec", "numeric", "fixed" ->
                new ColumnType.Decimal(
                        size,
                        type.group(3) == null || type.group(3).length() > 2 ? null : Integer.valueOf(type.group(3)));
            case "float" -> size != null && size > 24 && type.group(3) == null ? Simple.DOUBLE : Simple.FLOAT;
            case "double", "real" -> Simple.DOUBLE;
            case "bit" -> new ColumnType.BitString(size == null ? null : Math.min(size, Long.SIZE), false);
            case "char", "varchar", "nchar", "nvarchar" -> new ColumnType.Text(size);
            case "tinytext", "text", "mediumtext", "longtext" -> ColumnType.TEXT;
            case "binary", "varbinary" -> new ColumnType.Binary(size);
            case "tinyblob", "blob", "mediumblob", "longblob" -> ColumnType.BINARY;
            case "date" -> Simple.DATE;
            case "datetime" -> new Temporal(Temporal.Kind.TIMESTAMP, digits);
            case "timestamp" -> new Temporal(Temporal.Kind.TIMESTAMP_TZ, digits);
            case "time" -> new Temporal(Temporal.Kind.DURATION, digits);
            case "year" -> Simple.YEAR;
            case "enum" -> new ColumnType.Enumeration(null, labels(mysqlType));
            case "set" -> new ColumnType.LabelSet(labels(mysqlType));
            case "json" -> Simple.JSON;
            case "uuid" -> Simple.UUID;
            case "inet4", "inet6" -> Simple.OPAQUE;
            case "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" -> Simple.GEOMETRY;
            default -> Simple.ANY;
        };
    }

    private static List<String> labels(String mysqlType) {
        return LABEL.matcher(mysqlType)
                .results()
                .map(label -> ESCAPE.matcher(label.group(1))
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                switch (escape.group()) {
                                    case "''" -> "'";
                                    case "\\n" -> "\n";
                                    case "\\r" -> "\r";
                                    case "\\0" -> "\0";
                                    default -> escape.group(1);
                                })))
                .toList();
    }

    /** The nearest of MySQL's types. What has none is text, or JSON. */
    static String of(ColumnType type) {
        if (type instanceof Simple simple) {
            return switch (simple) {
                case BOOLEAN, TINY_BOOLEAN -> "tinyint(1)";
                case FLOAT, DOUBLE, JSON, DATE, YEAR, GEOMETRY -> simple.name().toLowerCase(Locale.ROOT);
                case UUID -> "char(36)";
                case XML, INTERVAL, POINT, OPAQUE, ANY -> "longtext";
            };
        } else if (type instanceof ColumnType.Int integer) {
            String size = List.of("tiny", "small", "medium", "", "big").get(Math.min(4, integer.bits() / 8 - 1));
            return size + (integer.unsigned() ? "int unsigned" : "int");
        } else if (type instanceof ColumnType.Decimal decimal) {
            return decimal.precision() == null || decimal.scale() == null || decimal.scale() < 0
                    ? "decimal"
                    : "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
        } else if (type instanceof ColumnType.Text text) {
            return text.maxLength() == null ? "longtext" : "varchar(" + text.maxLength() + ")";
        } else if (type instanceof ColumnType.Binary binary) {
            return binary.maxLength() == null ? "longblob" : "varbinary(" + binary.maxLength() + ")";
        } else if (type instanceof ColumnType.BitString bits) {
            return MySqlValues.isNumber(bits) ? "bit(" + bits.length() + ")" : "longtext";
        } else if (type instanceof Temporal temporal) {
            String digits = temporal.precision() == 0 ? "" : "(" + temporal.precision() + ")";
            return switch (temporal.kind()) {
                case TIMESTAMP -> "datetime" + digits;
                case TIMESTAMP_TZ -> "timestamp" + digits;
                case TIME, DURATION -> "time" + digits;
                case TIME_TZ -> "longtext";
            };
        } else if (type instanceof ColumnType.Enumeration enumeration) {
            return labelled("enum", enumeration.labels());
        }
        return type instanceof ColumnType.LabelSet set ? labelled("set", set.labels()) : "json";
    }

    /** A type that holds these values of a column which the catalog lacks. */
    static String ofValues(List<Object> values) {
        List<String> types = values.stream().map(TypeNames::ofValue).distinct().toList();
        if (types.size() == 1) {
            return types.get(0);
        }
        return !types.isEmpty() && types.stream().allMatch(type -> type.contains("int") || type.equals("decimal"))
                ? "decimal"
                : "longtext";
    }

    private static String ofValue(Object value) {
        if (value instanceof Long || value instanceof Boolean) {
            return of(value instanceof Long ? ColumnType.INT64 : Simple.BOOLEAN);
        } else if (value instanceof JsonNumber
                || (value instanceof BigInteger big && (big.signum() < 0 || big.bitLength() > Long.SIZE))) {
            return isDecimal(value.toString()) ? "decimal" : "longtext";
        } else if (value instanceof List || value instanceof Map) {
            return "json";
        }
        ColumnType type =
                value instanceof Bits bits ? new ColumnType.BitString(bits.length(), false) : TypeTags.typeOf(value);
        return of(type instanceof Temporal temporal ? new Temporal(temporal.kind(), 6) : type);
    }

    /** JSON has numbers, such as 1e999999999, that no reader takes for a decimal. */
    private static boolean isDecimal(String number) {
        try {
            Numbers.parseDecimal(number, Limits.DEFAULT);
            return true;
        } catch (OpenCdcException pastTheLimits) {
            return false;
        }
    }

    private static String labelled(String name, List<String> labels) {
        return labels.stream()
                .map(label -> "'" + label.replace("\\", "\\\\").replace("'", "''") + "'")
                .collect(Collectors.joining(",", name + "(", ")"));
    }

    /** The constant of {@code java.sql.Types} that Canal gives a value of one of MySQL's types. */
    static int code(ColumnType type) {
        if (type instanceof ColumnType.Int integer) {
            return integer.bits() == 8 ? -6 : integer.bits() == 16 ? 5 : integer.bits() == 64 ? -5 : 4;
        } else if (type instanceof Temporal temporal) {
            return temporal.kind() == Temporal.Kind.DURATION ? 92 : 93;
        } else if (type instanceof Simple simple) {
            return switch (simple) {
                case TINY_BOOLEAN -> -6;
                case FLOAT -> 7;
                case DOUBLE -> 8;
                case DATE -> 91;
                case GEOMETRY -> 2004;
                default -> 12;
            };
        } else if (type instanceof ColumnType.Text) {
            return type.equals(ColumnType.TEXT) ? 2005 : 12;
        } else if (type instanceof ColumnType.Binary) {
            return 2004;
        }
        return type instanceof ColumnType.Decimal ? 3 : type instanceof ColumnType.Enumeration ? 4 : -7;
    }
}
