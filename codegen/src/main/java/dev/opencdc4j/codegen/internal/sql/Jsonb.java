package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.value.JsonNumber;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** JSON text as PostgreSQL prints a jsonb: spaced, with keys in order of length and then of bytes. */
final class Jsonb {
    private static final Comparator<String> KEY_ORDER = Comparator.comparing(
            key -> key.getBytes(StandardCharsets.UTF_8),
            Comparator.<byte[]>comparingInt(bytes -> bytes.length).thenComparing(Arrays::compareUnsigned));

    private Jsonb() {}

    static String respell(String json) {
        return spell(Json.DEFAULT.parse(json));
    }

    private static String spell(@Nullable Object plain) {
        if (plain instanceof List<?> list) {
            return list.stream().map(Jsonb::spell).collect(Collectors.joining(", ", "[", "]"));
        } else if (plain instanceof Map<?, ?> map) {
            return Plain.object(map).keySet().stream()
                    .sorted(KEY_ORDER)
                    .map(key -> spell(key) + ": " + spell(map.get(key)))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (plain instanceof String text) {
            return text.chars().mapToObj(Jsonb::escape).collect(Collectors.joining("", "\"", "\""));
        }
        return plain instanceof JsonNumber number
                ? Literals.number(number.text()).toPlainString()
                : String.valueOf(plain);
    }

    private static String escape(int character) {
        int known = "\"\\\b\f\n\r\t".indexOf(character);
        if (known >= 0) {
            return "\\" + "\"\\bfnrt".charAt(known);
        }
        return character < ' '
                ? "\\u" + HexFormat.of().toHexDigits((char) character)
                : String.valueOf((char) character);
    }
}
