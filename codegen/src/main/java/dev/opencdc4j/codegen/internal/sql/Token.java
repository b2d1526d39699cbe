package dev.opencdc4j.codegen.internal.sql;

/** A word, name, literal or sign, with the line comments around it. */
final class Token {
    /** Starts a migration tool's placeholder, and stands for the unknown parts of SQL that is built at run time. */
    static final String PLACEHOLDER = "${";

    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        HEX,
        BITS,
        SYMBOL,
        /** A line for the client, such as psql's {@code \connect}, or the mysql client's own delimiter. */
        COMMAND,
        END
    }

    final Kind kind;
    /** Without quotes and escapes. */
    final String text;
    /** A word in lower case or a symbol; otherwise empty. */
    final String keyword;

    final int line;
    boolean spaced;
    boolean startsLine;
    String commentAbove = "";
    String commentAfter = "";

    Token(Kind kind, String text, int line) {
        this.kind = kind;
        this.text = text;
        this.line = line;
        this.keyword = kind == Kind.WORD ? Names.fold(text) : kind == Kind.SYMBOL ? text : "";
    }

    boolean is(String wanted) {
        return keyword.equals(wanted);
    }

    /** By how much the token changes the depth of brackets. */
    int nesting() {
        return is("(") || is("[") ? 1 : is(")") || is("]") ? -1 : 0;
    }

    String sql(boolean postgres) {
        return switch (kind) {
            case STRING -> Names.literal(text, postgres);
            case QUOTED_NAME -> Names.quote(text, postgres);
            case HEX -> "x'" + text + "'";
            case BITS -> "b'" + text + "'";
            default -> text;
        };
    }
}
