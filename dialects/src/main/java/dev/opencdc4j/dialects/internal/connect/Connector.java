package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** What a Debezium connector's settings say about its rows: their encodings, their field names, and what is left out. */
public final class Connector {
    /** Types that only later releases of Debezium send, so that a missing one may well have a value. */
    private static final Set<String> LATE_TYPES = Set.of(
            "tsvector", "box", "lseg", "path", "polygon", "circle", "line", "vector", "halfvec", "sparsevec", "isbn");

    final Modes modes;
    final FieldNames fieldNames;
    private final List<Pattern> included;
    private final List<Pattern> excluded;

    private Connector(Settings settings, Modes modes) {
        this.modes = modes;
        fieldNames = FieldNames.of(settings);
        included = patterns(settings, "column.include.list", "column.whitelist");
        excluded = patterns(settings, "column.exclude.list", "column.blacklist");
    }

    public static Connector forReading(Settings settings) {
        return new Connector(settings, Modes.forReading(settings));
    }

    /** {@code numericDecimals}: a decimal's wire value is the number, as under the JSON converter's NUMERIC format. */
    public static Connector forWriting(Settings settings, boolean numericDecimals) {
        return new Connector(settings, Modes.forWriting(settings, numericDecimals));
    }

    public Modes modes() {
        return modes;
    }

    public FieldNames fieldNames() {
        return fieldNames;
    }

    /** Whether a row that lacks this column may lack only its value. */
    public boolean mayLeaveOut(Table table, TableName source, Column column) {
        String name = source.qualified() + "." + column.name();
        return !table.streams(column)
                || LATE_TYPES.contains(ColumnSchemas.sqlName(column))
                || column.sqlType().equals("bytea[]")
                || matches(excluded, name)
                || (!included.isEmpty() && !matches(included, name));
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
