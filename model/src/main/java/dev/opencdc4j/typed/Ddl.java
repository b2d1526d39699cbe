package dev.opencdc4j.typed;

import java.util.regex.Pattern;

/** What a replica must know of a statement from MySQL's log. */
final class Ddl {
    private static final Pattern COMMENTS = Pattern.compile("/\\*.*?\\*/|(--|#)[^\n]*", Pattern.DOTALL);
    private static final Pattern MOVES_PARTITION =
            Pattern.compile("(?i)\\b(?:drop|truncate|exchange)\\s++partition\\b");

    private Ddl() {}

    static boolean drops(String ddl) {
        return startsWith(ddl, "DROP");
    }

    /** Whether it takes a partition's rows out of a table, for which the log has no row events. */
    static boolean movesPartition(String ddl) {
        return startsWith(ddl, "ALTER") && MOVES_PARTITION.matcher(bare(ddl)).find();
    }

    private static boolean startsWith(String ddl, String word) {
        return bare(ddl).regionMatches(true, 0, word, 0, word.length());
    }

    private static String bare(String ddl) {
        return COMMENTS.matcher(ddl).replaceAll(" ").stripLeading();
    }
}
