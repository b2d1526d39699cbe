package dev.opencdc4j.internal.connector;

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

    private static final Pattern COMMENTS = Pattern.compile("/\\*.*?\\*/|(--|#)[^\n]*", Pattern.DOTALL);
    private static final Pattern MOVES_PARTITION =
            Pattern.compile("(?i)\\b(?:drop|truncate|exchange)\\s++partition\\b");
    private static final Pattern RENAME =
            Pattern.compile("(?is)" + GAP + "rename\\s+tables?\\b" + GAP + "(?:if\\s+exists\\b)?");
    private static final Pattern TO = Pattern.compile("(?is)(?:nowait\\b|wait\\s+\\d+)?" + GAP + "to\\b");
    private static final Pattern ALTER = Pattern.compile(
            "(?is)" + GAP + "alter\\s+(?:online\\s+)?(?:ignore\\s+)?table\\b" + GAP + "(?:if\\s+exists\\b)?");
    private static final Pattern ALTER_RENAME =
            Pattern.compile("(?i)(?:^|,)\\s*+rename\\b(?!\\s++(?:column|index|key)\\b)(?:\\s++(?:to|as)\\b)?");
    private static final Pattern QUOTED = Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'");

    /** What gh-ost, pt-online-schema-change and LHM call a table's copy and its former self. */
    private static final Pattern STAND_IN = Pattern.compile("(?s)_.+_(?:gho|del|new|old)|lhm[na]_.+");

    /** A table that gets another name. */
    public record Rename(TableName from, TableName to) {}

    private Statements() {}

    /** Whether it takes a partition's rows out of a table, for which the log has no row events. */
    public static boolean movesPartition(String ddl) {
        return ALTER.matcher(bare(ddl)).lookingAt()
                && MOVES_PARTITION.matcher(bare(ddl)).find();
    }

    /** Whether it drops anything. */
    public static boolean drops(String ddl) {
        return bare(ddl).stripLeading().regionMatches(true, 0, "DROP", 0, "DROP".length());
    }

    private static String bare(String ddl) {
        return COMMENTS.matcher(ddl).replaceAll(" ");
    }

    /** The renames of a statement, unless it is an online schema change, which swaps a table with its own copy. */
    public static List<Rename> renames(String ddl, @Nullable String database) {
        List<Rename> renames = new ArrayList<>();
        Matcher table = TABLE.matcher(ddl);
        int at = after(RENAME, ddl, 0);
        while (at >= 0 && table.region(at, ddl.length()).lookingAt()) {
            TableName from = nameIn(table, database);
            at = after(TO, ddl, table.end());
            if (at >= 0 && table.region(at, ddl.length()).lookingAt()) {
                renames.add(new Rename(from, nameIn(table, database)));
                at = table.group(3) == null ? -1 : table.end();
            }
        }
        at = after(ALTER, ddl, 0);
        if (at >= 0 && table.region(at, ddl.length()).lookingAt()) {
            TableName from = nameIn(table, database);
            String actions = QUOTED.matcher(ddl.substring(table.end())).replaceAll("''");
            Matcher rename = ALTER_RENAME.matcher(actions);
            if (rename.find() && table.reset(actions.substring(rename.end())).lookingAt()) {
                renames.add(new Rename(from, nameIn(table, database)));
            }
        }
        return renames.stream().anyMatch(Statements::isOfStandIn) ? List.of() : renames;
    }

    private static boolean isOfStandIn(Rename rename) {
        return STAND_IN.matcher(rename.from.name()).matches()
                || STAND_IN.matcher(rename.to.name()).matches();
    }

    /** Where these words end, if the statement has them at {@code start}; else -1. */
    private static int after(Pattern words, String ddl, int start) {
        Matcher found = words.matcher(ddl).region(start, ddl.length());
        return found.lookingAt() ? found.end() : -1;
    }

    private static TableName nameIn(Matcher table, @Nullable String database) {
        return new TableName(
                table.group(1) == null ? database : unquoted(table.group(1)), null, unquoted(table.group(2)));
    }

    public static boolean isTruncate(String ddl) {
        return TRUNCATE.matcher(ddl).lookingAt();
    }

    public static boolean isDrop(String ddl) {
        return DROP.matcher(ddl).lookingAt();
    }

    /** The tables that a TRUNCATE or a DROP TABLE names; those without a database are in {@code database}. */
    public static List<TableName> emptiedTables(String ddl, @Nullable String database) {

        List<TableName> tables = new ArrayList<>();
        Matcher table = TABLE.matcher(ddl);
        int at = after(isDrop(ddl) ? DROP : TRUNCATE, ddl, 0);
        while (at >= 0 && table.region(at, ddl.length()).lookingAt()) {
            tables.add(nameIn(table, database));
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
