package dev.opencdc4j.codegen.internal.sql;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.regex.Pattern;

/** How the servers fold, cut, invent and quote names. */
final class Names {
    private static final int POSTGRES_NAME_BYTES = 63;
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

    private Names() {}

    static Set<String> words(String spaced) {
        return Set.of(spaced.strip().split("\\s+"));
    }

    /** PostgreSQL folds the ASCII letters only. */
    static String fold(String word) {
        char[] letters = word.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= 'A' && letters[i] <= 'Z') {
                letters[i] = Character.toLowerCase(letters[i]);
            }
        }
        return new String(letters);
    }

    static String cut(String name) {
        return cut(name, POSTGRES_NAME_BYTES);
    }

    private static String cut(String name, int most) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= most) {
            return name;
        }
        int end = most;
        while ((bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(bytes, 0, end, StandardCharsets.UTF_8);
    }

    /** The name that PostgreSQL gives an index: the longer part is shortened until the whole fits. */
    static String invent(String table, String columns, String suffix) {
        int room = POSTGRES_NAME_BYTES - suffix.length() - (columns.isEmpty() ? 1 : 2);
        int first = table.getBytes(StandardCharsets.UTF_8).length;
        int second = columns.getBytes(StandardCharsets.UTF_8).length;
        while (first + second > room) {
            if (first > second) {
                first--;
            } else {
                second--;
            }
        }
        return cut(table, first) + "_" + (columns.isEmpty() ? "" : cut(columns, second) + "_") + suffix;
    }

    static String quote(String name, boolean postgres) {
        String mark = postgres ? "\"" : "`";
        return mark + name.replace(mark, mark + mark) + mark;
    }

    static String quoteIfNeeded(String name, boolean postgres) {
        return PLAIN.matcher(name).matches() ? name : quote(name, postgres);
    }

    static String literal(String text, boolean postgres) {
        return "'" + (postgres ? text : text.replace("\\", "\\\\")).replace("'", "''") + "'";
    }
}
