package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text forms in which SQL spells values. Methods return null for a form that they do not know. */
final class Literals {
    private static final Pattern ELEMENT =
            Pattern.compile("\\G\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\"\\\\{},]++))\\s*+(?:,|$)", Pattern.DOTALL);
    private static final Pattern INTERVAL_PART = Pattern.compile(
            "\\G\\s*+(?:([-+]?\\d{1,9})\\s*+(year|mon(?:th)?|week|day|hour|min(?:ute)?|sec(?:ond)?)s?\\b|\\+?(\\d{1,6}):(\\d\\d):(\\d\\d)$)");

    private Literals() {}

    /** SQL allows {@code .5}, {@code 5.}, {@code +5} and {@code 05}. */
    static BigDecimal number(String text) {
        String plain = text.strip()
                .replaceFirst("^\\+", "")
                .replaceFirst("^(-?)\\.", "$10.")
                .replaceFirst("\\.(?!\\d)", "");
        return Numbers.parseDecimal(plain.replaceFirst("^(-?)0+(?=\\d)", "$1"), Limits.DEFAULT);
    }

    static @Nullable Boolean bool(String text) {
        return switch (Names.fold(text.strip())) {
            case "t", "true", "y", "yes", "on", "1" -> true;
            case "f", "false", "n", "no", "off", "0" -> false;
            default -> null;
        };
    }

    /** {@code x'1F'} is bits on PostgreSQL and bytes on MySQL. */
    static @Nullable Object hex(String digits, boolean postgres) {
        if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
            return null;
        }
        return postgres
                ? new Bits(digits.chars()
                        .mapToObj(digit -> Integer.toBinaryString(16 + HexFormat.fromHexDigit(digit))
                                .substring(1))
                        .collect(Collectors.joining()))
                : Bytes.adopt(HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits));
    }

    static @Nullable Object bytea(String text) {
        return text.startsWith("\\x") ? hex(text.substring(2), false) : text.contains("\\") ? null : Bytes.ofUtf8(text);
    }

    /** A PostgreSQL array of one dimension. */
    static @Nullable List<@Nullable String> array(String text) {
        String stripped = text.strip();
        if (!stripped.startsWith("{") || !stripped.endsWith("}")) {
            return null;
        }
        String inside = stripped.substring(1, stripped.length() - 1).strip();
        List<@Nullable String> elements = new ArrayList<>();
        int end = 0;
        for (Matcher element = ELEMENT.matcher(inside); element.find(); end = element.end()) {
            String bare = element.group(2);
            elements.add(
                    bare == null
                            ? element.group(1).replaceAll("(?s)\\\\(.)", "$1")
                            : bare.strip().equalsIgnoreCase("null") ? null : bare.strip());
        }
        return end == inside.length() ? elements : null;
    }

    /** Whole numbers of units, a time of day after them, or ISO 8601. */
    static @Nullable Interval interval(String text) {
        if (text.startsWith("P")) {
            return Interval.parse(text);
        }
        String words = Names.fold(text.strip());
        long months = 0;
        long days = 0;
        long seconds = 0;
        int end = 0;
        for (Matcher part = INTERVAL_PART.matcher(words); part.find(); end = part.end()) {
            long count = Long.parseLong(part.group(part.group(1) != null ? 1 : 3));
            switch (part.group(2) == null ? "" : part.group(2).substring(0, 3)) {
                case "yea" -> months += 12 * count;
                case "mon" -> months += count;
                case "wee" -> days += 7 * count;
                case "day" -> days += count;
                case "hou" -> seconds += 3600 * count;
                case "min" -> seconds += 60 * count;
                case "sec" -> seconds += count;
                default -> seconds += 3600 * count + 60 * Long.parseLong(part.group(4)) + Long.parseLong(part.group(5));
            }
        }
        boolean whole = end > 0 && end == words.length();
        return whole
                ? Interval.parse("P" + months + "M" + days + "DT" + seconds + "S")
                : words.equals("0") ? new Interval(0, 0, 0) : null;
    }

    /** A value as SQL that reads back as it. */
    static String write(@Nullable Object value, boolean postgres) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof List<?> list) {
            return list.isEmpty()
                    ? "'{}'"
                    : list.stream().map(each -> write(each, postgres)).collect(Collectors.joining(", ", "ARRAY[", "]"));
        } else if (value instanceof Bytes bytes) {
            return (postgres ? "'\\x" : "x'") + HexFormat.of().formatHex(bytes.toByteArray()) + "'";
        } else if (value instanceof Bits bits) {
            return "b'" + bits + "'";
        } else if (value instanceof Map) {
            return "''";
        }
        boolean bare = value instanceof Boolean || Values.isInteger(value) || value instanceof BigDecimal;
        return bare ? Spelling.of(value) : Names.literal(Spelling.of(value), postgres);
    }
}
