package dev.opencdc4j.codegen.internal.sql;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads quoted text. Each method starts at the opening quote. */
final class Quotes {
    private static final Pattern UNICODE_ESCAPE =
            Pattern.compile("\\\\(?:\\\\|(\\p{XDigit}{4})|\\+(0\\p{XDigit}{5}|10\\p{XDigit}{4}))");

    private final Input in;
    private final boolean postgres;
    /** Whether a backslash escapes in an ordinary string. */
    boolean backslashes;
    /** Whether the text is row data, which nobody will look at. */
    boolean discarding;

    Quotes(Input in, boolean postgres) {
        this.in = in;
        this.postgres = postgres;
        this.backslashes = !postgres;
    }

    String string() {
        return read(backslashes);
    }

    String plain() {
        return read(false);
    }

    String escaped() {
        return read(true);
    }

    /** PostgreSQL's {@code U&'...'}. */
    String unicode() {
        return UNICODE_ESCAPE.matcher(plain()).replaceAll(escape -> {
            String digits = escape.group(1) != null ? escape.group(1) : escape.group(2);
            return Matcher.quoteReplacement(digits == null ? "\\" : Character.toString(Integer.parseInt(digits, 16)));
        });
    }

    /** The digits of a literal without quotes. */
    String bare(IntPredicate digit) {
        StringBuilder text = new StringBuilder();
        while (in.peek(0) != Input.END && digit.test(in.peek(0))) {
            keep(text, in.next());
        }
        return text.toString();
    }

    String dollars(int tagLength) {
        int line = in.line();
        StringBuilder opening = new StringBuilder();
        while (opening.length() < tagLength) {
            opening.append((char) in.next());
        }
        String tag = opening.toString();
        StringBuilder text = new StringBuilder();
        while (!in.take(tag)) {
            keep(text, nextWithin(tag, line));
        }
        return text.toString();
    }

    private String read(boolean escapes) {
        int line = in.line();
        int quote = nextWithin("quote", line);
        String mark = Character.toString(quote);
        StringBuilder text = new StringBuilder();
        while (true) {
            int next = nextWithin(mark, line);
            if (next == quote && !in.take(mark)) {
                return text.toString();
            } else if (next != '\\' || !escapes) {
                keep(text, next);
            } else if (discarding) {
                in.next();
            } else {
                text.append(postgres ? postgresEscape() : mysqlEscape());
            }
        }
    }

    private void keep(StringBuilder text, int character) {
        if (!discarding) {
            text.append((char) character);
        }
    }

    private int nextWithin(String quote, int line) {
        int next = in.next();
        if (next == Input.END) {
            throw Mistake.syntax(
                    line, "the quote " + quote + " that opens here is never closed; close it, or an earlier one");
        }
        return next;
    }

    private String mysqlEscape() {
        int next = in.next();
        return switch (next) {
            case '0' -> "\0";
            case 'Z' -> "\032";
            case '%', '_' -> "\\" + (char) next;
            default -> sharedEscape(next);
        };
    }

    private String postgresEscape() {
        if (in.peek(0) >= '0' && in.peek(0) <= '7') {
            return utf8(digits(8, 3));
        }
        int next = in.next();
        return switch (next) {
            case 'f' -> "\f";
            case 'x' -> Character.digit(in.peek(0), 16) < 0 ? "x" : utf8(digits(16, 2));
            case 'u', 'U' -> {
                int code = digits(16, next == 'u' ? 4 : 8);
                yield Character.toString(Character.isValidCodePoint(code) ? code : 0xFFFD);
            }
            default -> sharedEscape(next);
        };
    }

    /** The character that starts with this byte; its other bytes are escapes too. */
    private String utf8(int first) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(first);
        for (int more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : first >= 0xC0 ? 1 : 0; more > 0; more--) {
            bytes.write(in.take("\\x") ? digits(16, 2) : in.take("\\") ? digits(8, 3) : '?');
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static String sharedEscape(int letter) {
        return switch (letter) {
            case 'b' -> "\b";
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            default -> String.valueOf((char) letter);
        };
    }

    private int digits(int radix, int most) {
        int value = 0;
        for (int i = 0; i < most && Character.digit(in.peek(0), radix) >= 0; i++) {
            value = value * radix + Character.digit(in.next(), radix);
        }
        return value;
    }
}
