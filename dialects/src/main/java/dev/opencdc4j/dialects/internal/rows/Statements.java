package dev.opencdc4j.dialects.internal.rows;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What MySQL's DDL does to rows, for which the log has no other event. */
public final class Statements {
    private static final String GAP = "(?:\\s|/\\*.*?\\*/)*+";
    private static final String NAME = "(`(?:[^`]|``)++`|\"[^\"]++\"|[^\\s`\".,;/]++)";
    private static final Pattern TRUNCATE = Pattern.compile("(?is)" + GAP + "truncate\\s+(?:table\\s+)?");
    private static final Pattern DROP =
            Pattern.compile("(?is)" + GAP + "drop\\s+tables?\\b" + GAP + "(?:if\\s+exists\\b)?");
    private static final Pattern DROP_DATABASE = Pattern.compile(
            "(?is)" + GAP + "drop\\s+(?:database|schema)\\b" + GAP + "(?:if\\s+exists\\b)?" + GAP + NAME);
    private static final Pattern TABLE =
            Pattern.compile("(?s)" + GAP + "(?:" + NAME + "\\s*\\.\\s*)?" + NAME + GAP + "(,)?");

    private Statements() {}

    public static boolean isTruncate(String ddl) {
        return TRUNCATE.matcher(ddl).lookingAt();
    }

    public static boolean isDrop(String ddl) {
        return DROP.matcher(ddl).lookingAt();
    }

    /** The tables that a TRUNCATE or a DROP TABLE names; those without a database are in {@code database}. */
    public static List<TableName> emptiedTables(String ddl, @Nullable String database) {
        Matcher start = (isDrop(ddl) ? DROP : TRUNCATE).matcher(ddl);
        List<TableName> tables = new ArrayList<>();
        Matcher table = TABLE.matcher(ddl);
        int at = start.lookingAt() ? start.end() : -1;
        while (at >= 0 && table.region(at, ddl.length()).lookingAt()) {
            tables.add(new TableName(
                    table.group(1) == null ? database : unquoted(table.group(1)), null, unquoted(table.group(2))));
            at = table.group(3) == null ? -1 : table.end();
        }
        return tables;
    }

    /** The tables of {@code catalog} that go with a DROP DATABASE. */
    public static List<TableName> inDroppedDatabase(String ddl, Catalog catalog) {
        Matcher drop = DROP_DATABASE.matcher(ddl);
        if (!drop.lookingAt()) {
            return List.of();
        }
        String database = unquoted(drop.group(1));
        return catalog.tables().stream()
                .flatMap(table -> Stream.of(
                                new TableName(database, null, table.name().name()))
                        .filter(table::matches))
                .toList();
    }

    /** The statement that truncates, or else drops, this one table. */
    public static String emptying(TableName table, boolean truncates) {
        return Stream.of(table.namespace(), table.name())
                .filter(Objects::nonNull)
                .map(name -> '`' + name.replace("`", "``") + '`')
                .collect(Collectors.joining(".", truncates ? "TRUNCATE TABLE " : "DROP TABLE ", ""));
    }

    private static String unquoted(String name) {
        return name.startsWith("`") || name.startsWith("\"")
                ? name.substring(1, name.length() - 1).replace("``", "`")
                : name;
    }
}
