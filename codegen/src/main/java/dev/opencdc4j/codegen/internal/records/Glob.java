package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.table.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A user's pattern for tables or columns, which remembers whether it ever matched. */
final class Glob {
    final String setting;
    final String text;

    private final List<Pattern> parts;
    private boolean used;

    Glob(String setting, String text) {
        this.setting = setting;
        this.text = text;
        this.parts = Arrays.stream(text.split("\\.", -1))
                .map(part -> Pattern.compile(regex(part), Pattern.DOTALL))
                .toList();
    }

    /** The regular expression for one part of a name. */
    static String regex(String part) {
        return Arrays.stream(part.split("\\*+", -1)).map(Glob::quote).collect(Collectors.joining(".*"));
    }

    /** Like {@link Pattern#quote}, but a plain name stays readable. */
    static String quote(String literal) {
        return literal.matches("\\w*") ? literal : Pattern.quote(literal);
    }

    boolean matches(TableName table) {
        return matches(List.of(schemaOf(table), table.name()));
    }

    boolean matches(TableName table, String column) {
        return matches(List.of(schemaOf(table), table.name(), column));
    }

    private static String schemaOf(TableName table) {
        return Objects.requireNonNullElse(table.namespace(), "public");
    }

    /** Whether the pattern fits the end of {@code path}. A name that holds a dot itself is matched in full. */
    private boolean matches(List<String> path) {
        int skipped = path.size() - parts.size();
        boolean fits = skipped >= 0;
        for (int i = 0; fits && i < parts.size(); i++) {
            fits = parts.get(i).matcher(path.get(skipped + i)).matches();
        }
        for (int start = Math.max(0, skipped + 1); !fits && start < path.size(); start++) {
            fits = text.equals(String.join(".", path.subList(start, path.size())));
        }
        used |= fits;
        return fits;
    }

    boolean wasUsed() {
        return used;
    }
}
