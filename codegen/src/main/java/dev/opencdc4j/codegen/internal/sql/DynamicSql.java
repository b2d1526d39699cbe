package dev.opencdc4j.codegen.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds DDL in strings. What is joined or formatted into it at run time becomes a placeholder. */
final class DynamicSql {
    private static final String HOLE = Token.PLACEHOLDER + "}";
    private static final Pattern DDL = Pattern.compile("(?is)\\s*+(alter|create|drop|rename)\\s.*");
    /** Unlike a message that happens to start with such a verb. */
    private static final Pattern SHAPING = Pattern.compile(
            "(?is)\\b((alter|drop|rename)\\s+(table|type|domain|index|schema)\\b"
                    + "|create\\s+(\\w+\\s+){0,3}(table|type|domain|index)\\s[^;(]{0,400}(\\(|\\$\\{|\\b(as|like|of)\\b))");

    private static final Pattern OTHER = Pattern.compile(
            "(?is)\\s*+(alter|create|drop|select|insert|update|delete|grant|revoke|truncate|comment|analyze|refresh|set|with)\\b.*");
    private static final Pattern FORMAT = Pattern.compile("%(\\d+\\$)?[IsLd]");
    private static final Pattern CODE_STRING = Pattern.compile(
            "\"\"\"(.*?)\"\"\"|\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"|'((?:[^'\\\\\\n]++|\\\\.)*+)'|//[^\\n]*+|/\\*.*?\\*/",
            Pattern.DOTALL);

    record Text(String sql, int line) {}

    private DynamicSql() {}

    static List<Text> inSql(Cursor in) {
        List<Text> texts = new ArrayList<>();
        while (in.more()) {
            Token token = in.peek(0);
            if (in.at("raise", "signal")) {
                in.seek(";");
            } else if (token.kind == Token.Kind.STRING
                    && DDL.matcher(token.text).matches()) {
                String joint = in.peek(-2).is("concat") ? "," : "||";
                StringBuilder sql = new StringBuilder(in.string());
                while (in.take(joint)) {
                    Cursor operand = in.until(rest -> rest.at(joint, ";", ")", ",", "from", "using", "into"));
                    sql.append(operand.at(Token.Kind.STRING) ? operand.string() : HOLE);
                }
                add(texts, sql, token.line);
            } else {
                in.next();
            }
        }
        return texts;
    }

    /** Whether a string holds SQL that shapes no table. */
    static boolean hasOtherSql(Cursor in) {
        return in.rest().stream()
                .anyMatch(token -> token.kind == Token.Kind.STRING
                        && OTHER.matcher(token.text).matches());
    }

    /** In Java and its kin, where {@code +} joins strings. */
    static List<Text> inCode(String source) {
        List<Text> texts = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        int line = 1;
        int firstLine = 1;
        int end = 0;
        for (Matcher string = CODE_STRING.matcher(source + "\n\"\""); string.find(); ) {
            String between =
                    source.substring(Math.min(end, source.length()), Math.min(string.start(), source.length()));
            line += (int) between.chars().filter(each -> each == '\n').count();
            String gap = between.strip();
            sql.append(gap.startsWith("+") && gap.length() > 1 ? HOLE : "");
            if (!(gap.startsWith("+") && gap.endsWith("+")) || gap.contains(";")) {
                if (DDL.matcher(sql).matches()) {
                    add(texts, sql, firstLine);
                }
                sql.setLength(0);
                firstLine = line;
            }
            IntStream.rangeClosed(1, 3)
                    .mapToObj(string::group)
                    .filter(Objects::nonNull)
                    .forEach(
                            text -> sql.append(text.replaceAll("\\\\[nrt]", " ").replaceAll("\\\\(.)", "$1")));
            line += (int) string.group().chars().filter(each -> each == '\n').count();
            end = string.end();
        }
        return texts;
    }

    private static void add(List<Text> texts, StringBuilder template, int line) {
        String sql = FORMAT.matcher(template).replaceAll(Matcher.quoteReplacement(HOLE));
        if (SHAPING.matcher(sql).find()) {
            texts.add(new Text(sql, line));
        }
    }
}
