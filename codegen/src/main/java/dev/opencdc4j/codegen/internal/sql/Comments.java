package dev.opencdc4j.codegen.internal.sql;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the line comments that describe a table or column from banners, tools' remarks and commented-out code. */
final class Comments {
    private static final Pattern RULE = Pattern.compile("[-=*#_~ ]*+");
    private static final Pattern FROM_A_TOOL = Pattern.compile("(?i:migrate:|\\+goose|\\+migrate|liquibase formatted"
            + "|changeset |rollback |precondition|atlas:|opencdc:|SPDX-|> statement-breakpoint).*"
            + "|(Create|Alter|Redefine)Tables?|Name: .*; Type: .*|Running upgrade .*"
            + "|(Table structure for|Dumping structure for) table .*");

    private Comments() {}

    static String describe(List<String> lines) {
        if (lines.isEmpty() || RULE.matcher(lines.get(0)).matches()) {
            return "";
        }
        String text = lines.stream()
                .filter(line -> !FROM_A_TOOL.matcher(line).matches())
                .collect(Collectors.joining("\n"))
                .strip();
        return text.endsWith(",") || text.endsWith(";") ? "" : text;
    }

    /** The comment above a definition and the one after it. */
    static String join(String above, String after) {
        return above.isEmpty() || after.isEmpty() ? above + after : above + "\n" + after;
    }
}
