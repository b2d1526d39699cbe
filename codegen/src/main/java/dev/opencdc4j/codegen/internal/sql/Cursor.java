package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.codegen.internal.sql.Token.Kind;
import dev.opencdc4j.error.OpenCdcException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** A position in a statement or a part of one. A phrase is keywords or symbols with one space between them. */
final class Cursor {
    /** PostgreSQL's; MySQL's is lower. */
    private static final int MOST_SCALE = 1000;

    private final List<Token> tokens;
    private final boolean postgres;
    private final Token end;
    private int at;

    Cursor(List<Token> tokens, boolean postgres) {
        this(tokens, postgres, tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).line);
    }

    private Cursor(List<Token> tokens, boolean postgres, int lastLine) {
        this.tokens = tokens;
        this.postgres = postgres;
        this.end = new Token(Kind.END, "", lastLine);
    }

    boolean postgres() {
        return postgres;
    }

    /** What is left, to be read without moving this cursor. */
    Cursor copy() {
        return slice(at, tokens.size());
    }

    List<Token> rest() {
        return tokens.subList(at, tokens.size());
    }

    boolean more() {
        return at < tokens.size();
    }

    int line() {
        return peek(0).line;
    }

    Token peek(int ahead) {
        return at + ahead >= 0 && at + ahead < tokens.size() ? tokens.get(at + ahead) : end;
    }

    Token last() {
        return tokens.isEmpty() ? end : tokens.get(tokens.size() - 1);
    }

    Token next() {
        return more() ? tokens.get(at++) : end;
    }

    boolean at(Kind kind) {
        return peek(0).kind == kind;
    }

    boolean at(Set<String> keywords) {
        return keywords.contains(peek(0).keyword);
    }

    boolean at(String... phrases) {
        for (String phrase : phrases) {
            if (match(phrase) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Passes the first of the phrases that is here, if any. */
    boolean take(String... phrases) {
        for (String phrase : phrases) {
            int length = match(phrase);
            if (length > 0) {
                at += length;
                return true;
            }
        }
        return false;
    }

    private int match(String phrase) {
        int length = 0;
        for (int from = 0; from < phrase.length(); length++) {
            String keyword = peek(length).keyword;
            int to = from + keyword.length();
            if (keyword.isEmpty()
                    || !phrase.startsWith(keyword, from)
                    || (to < phrase.length() && phrase.charAt(to) != ' ')) {
                return 0;
            }
            from = to + 1;
        }
        return length;
    }

    void expect(String phrase) {
        if (!take(phrase)) {
            throw expected(phrase.toUpperCase(Locale.ROOT));
        }
    }

    void expectEnd() {
        if (more()) {
            throw expected("a comma or a semicolon");
        }
    }

    Mistake expected(String what) {
        return Mistake.syntax(
                line(),
                "expected " + what + ", found " + (more() ? OpenCdcException.excerpt(peek(0).text) : "nothing"));
    }

    /** Moves past the next of the phrases outside brackets; if there is none, to the end. */
    boolean seek(String... phrases) {
        while (more()) {
            if (take(phrases)) {
                return true;
            }
            skip();
        }
        return false;
    }

    /** Passes one token, or a bracket with all that is in it. */
    void skip() {
        int depth = next().nesting();
        while (depth > 0 && more()) {
            depth += next().nesting();
        }
    }

    /** Passes tokens and brackets until {@code stop} holds, and returns them. */
    Cursor until(Predicate<Cursor> stop) {
        int start = at;
        while (more() && !stop.test(this)) {
            skip();
        }
        return slice(start, at);
    }

    /** Passes the bracket that is here, and returns what is in it. */
    Cursor group() {
        if (peek(0).nesting() <= 0) {
            throw expected("(");
        }
        int start = at;
        skip();
        return slice(start + 1, Math.max(start + 1, at - 1));
    }

    /** Passes what is left, and returns its parts between commas. */
    List<Cursor> list() {
        List<Cursor> parts = new ArrayList<>();
        for (boolean another = more(); another; another = take(",")) {
            Cursor part = until(in -> in.at(","));
            if (part.more() && !peek(0).commentAfter.isEmpty() && !peek(0).startsLine) {
                part.last().commentAfter = peek(0).commentAfter;
            }
            parts.add(part);
        }
        return parts;
    }

    private Cursor slice(int from, int to) {
        return new Cursor(tokens.subList(from, to), postgres, to < tokens.size() ? tokens.get(to).line : end.line);
    }

    /** On MySQL a string is a name too, as double quotes are under ANSI_QUOTES. */
    boolean atIdentifier() {
        return at(Kind.WORD) || at(Kind.QUOTED_NAME) || (!postgres && at(Kind.STRING));
    }

    /** A name as the server keeps it. */
    String identifier() {
        if (!atIdentifier()) {
            throw expected("a name");
        }
        Token token = legible(next());
        return postgres ? Names.cut(token.kind == Kind.WORD ? token.keyword : token.text) : token.text;
    }

    List<String> dotted() {
        List<String> parts = new ArrayList<>();
        do {
            // After a colon comes a variable of psql.
            parts.add(postgres && take(":") ? Token.PLACEHOLDER + next().text + "}" : identifier());
        } while (take("."));
        return parts;
    }

    Name name() {
        return Name.of(dotted());
    }

    /** A string, with those that continue it. MySQL allows a character set in front. */
    String string() {
        at += peek(0).keyword.startsWith("_") && peek(1).kind == Kind.STRING ? 1 : 0;
        if (!at(Kind.STRING)) {
            throw expected("a string in single quotes");
        }
        StringBuilder text = new StringBuilder();
        while (at(Kind.STRING)) {
            text.append(next().text);
        }
        return text.toString();
    }

    /** A string that must be exact, unlike a comment. */
    String label() {
        legible(peek(0));
        return string();
    }

    private static Token legible(Token token) {
        if (token.text.indexOf('\uFFFD') >= 0) {
            throw Mistake.syntax(
                    token.line, OpenCdcException.excerpt(token.text) + " is not UTF-8; save the file as UTF-8");
        }
        return token;
    }

    int integer() {
        int sign = take("-") ? -1 : 1;
        if (!at(Kind.NUMBER) || !peek(0).text.matches("\\d{1,9}")) {
            throw expected("a whole number");
        }
        return sign * Integer.parseInt(next().text);
    }

    /** A type's size and scale, in the bracket that is here, if there is one. */
    List<Integer> integers() {
        List<Integer> numbers = new ArrayList<>();
        for (Cursor part : at("(") ? group().list() : List.<Cursor>of()) {
            int line = part.line();
            int number = part.integer();
            if (numbers.isEmpty() ? number < 0 : Math.abs(number) > MOST_SCALE) {
                throw Mistake.syntax(line, "no type has a " + (numbers.isEmpty() ? "size" : "scale") + " of " + number);
            }
            numbers.add(number);
            if (part.more()) {
                throw part.expected(", or )");
            }
        }
        return numbers;
    }

    /** What is left, as SQL on one line. */
    String sql() {
        StringBuilder sql = new StringBuilder();
        for (Token token : rest()) {
            sql.append(token.spaced && !sql.isEmpty() ? " " : "").append(token.sql(postgres));
        }
        return sql.toString();
    }
}
