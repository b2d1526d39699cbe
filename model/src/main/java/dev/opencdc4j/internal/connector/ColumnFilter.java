package dev.opencdc4j.internal.connector;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A Debezium connector's {@code column.include.list} and {@code column.exclude.list}. */
public record ColumnFilter(List<Pattern> included, List<Pattern> excluded) {
    public static ColumnFilter of(Settings settings) {
        return new ColumnFilter(
                patterns(settings, "column.include.list", "column.whitelist"),
                patterns(settings, "column.exclude.list", "column.blacklist"));
    }

    public boolean passes(TableName table, String column) {
        String name = table.qualified() + "." + column;
        return !matches(excluded, name) && (included.isEmpty() || matches(included, name));
    }

    private static boolean matches(List<Pattern> patterns, String name) {
        return patterns.stream().anyMatch(pattern -> pattern.matcher(name).matches());
    }

    private static List<Pattern> patterns(Settings settings, String key, String oldKey) {
        String list = settings.get(key).or(() -> settings.get(oldKey)).orElse("");
        try {
            return Arrays.stream(list.split("(?<!\\\\),"))
                    .filter(regex -> !regex.isBlank())
                    .map(regex -> Pattern.compile(regex.strip().replace("\\,", ","), Pattern.CASE_INSENSITIVE))
                    .toList();
        } catch (PatternSyntaxException e) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    "the setting " + key + " is not a list of regular expressions: " + e.getDescription());
        }
    }
}
