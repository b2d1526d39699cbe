package dev.opencdc4j.cli;

import dev.opencdc4j.cli.internal.output.Stdio;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Bits of the text that commands print. */
final class Words {
    private static final int MOST_LISTED = 12;

    private Words() {}

    /** {@code 1 row}, {@code 2 rows}. */
    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** The first few names, and how many more there are. */
    static String list(Collection<String> names) {
        return names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }

    /** Indented lines with their cells aligned. */
    static String columns(List<List<String>> rows) {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                line.append("  ")
                        .append(row.get(i))
                        .append(" ".repeat(widths[i] - row.get(i).length()));
            }
            text.append(Stdio.printable(line.toString()).stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
