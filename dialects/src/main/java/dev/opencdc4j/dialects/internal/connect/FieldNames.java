package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.dialect.Settings;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Debezium's {@code field.name.adjustment.mode}, which makes column names legal in Avro, in JSON too. */
public enum FieldNames {
    NONE,
    /** An illegal character becomes an underscore, and a leading digit gets one in front. */
    AVRO,
    /** An illegal character, and the underscore itself, becomes {@code _uXXXX}. */
    AVRO_UNICODE;

    private static final Pattern ESCAPE = Pattern.compile("_u(\\p{XDigit}{4})");

    public static FieldNames of(Settings settings) {
        return switch (settings.choice("field.name.adjustment.mode", List.of("none", "avro", "avro_unicode"))
                .orElse(settings.flag("sanitize.field.names", false) ? "avro" : "none")) {
            case "avro" -> AVRO;
            case "avro_unicode" -> AVRO_UNICODE;
            default -> NONE;
        };
    }

    /** The name of a column's field. */
    public String adjust(String column) {
        if (this == NONE) {
            return column;
        }
        StringBuilder field = new StringBuilder();
        for (int i = 0; i < column.length(); i++) {
            char c = column.charAt(i);
            boolean digit = c >= '0' && c <= '9';
            if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (digit && i > 0)) {
                field.append(c);
            } else if (this == AVRO_UNICODE) {
                field.append("_u").append(HexFormat.of().toHexDigits(c));
            } else {
                field.append(digit ? "_" + c : "_");
            }
        }
        return field.toString();
    }

    /** The column's name, as far as its field's tells it. */
    public String restore(String field) {
        return this != AVRO_UNICODE
                ? field
                : ESCAPE.matcher(field)
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                String.valueOf((char) HexFormat.fromHexDigits(escape.group(1)))));
    }
}
