package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.FieldPath;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** OJAI's field paths: {@code a.b[0]}, with quotes or backslashes for names that hold such marks. */
final class PathSyntax {
    private static final String MARKS = ".[]\"`\\";
    private static final String CONTROLS = "\b\f\n\r\t";
    private static final String CONTROL_LETTERS = "bfnrt";

    private final String text;
    private int at;

    private PathSyntax(String text) {
        this.text = text;
    }

    /** Reads a path. OJAI drops whatever follows a well-formed start, and so changes another field; this refuses. */
    static FieldPath parse(String text, Limits limits) {
        PathSyntax in = new PathSyntax(text);
        List<Object> segments = new ArrayList<>();
        segments.add(text.isEmpty() ? "" : in.name());
        while (in.at < text.length()) {
            if (in.skip('.')) {
                segments.add(in.name());
            } else {
                in.require(in.skip('['), "a dot or an index");
                segments.add(in.index());
            }
            limits.checkDepth(segments.size());
        }
        return new FieldPath(segments);
    }

    static String print(FieldPath path) {
        StringBuilder out = new StringBuilder();
        for (Object segment : path.segments()) {
            if (segment instanceof String name) {
                printName(out.isEmpty() ? out : out.append('.'), name);
            } else {
                out.append('[').append(segment).append(']');
            }
        }
        return out.toString();
    }

    private static void printName(StringBuilder out, String name) {
        if (name.isEmpty() || name.equals(" ")) {
            out.append('"').append(name).append('"');
            return;
        }
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c >= ' ') {
                (MARKS.indexOf(c) < 0 ? out : out.append('\\')).append(c);
            } else if (CONTROLS.indexOf(c) >= 0) {
                out.append('\\').append(CONTROL_LETTERS.charAt(CONTROLS.indexOf(c)));
            } else {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
    }

    private String name() {
        skipLoneSpace();
        char quote = skip('`') ? '`' : skip('"') ? '"' : 0;
        String ends = quote == 0 ? ".[]\"`" + CONTROLS : "\"`" + CONTROLS;
        StringBuilder name = new StringBuilder();
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
            name.append(skip('\\') ? escaped() : text.charAt(at++));
        }
        require(quote == 0 ? !name.isEmpty() : skip(quote), quote == 0 ? "a name" : "the closing quote");
        require(
                name.codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE),
                "a whole surrogate pair");
        skipLoneSpace();
        return name.toString();
    }

    private char escaped() {
        if (skip('u')) {
            require(
                    at + 4 <= text.length()
                            && text.substring(at, at + 4).chars().allMatch(HexFormat::isHexDigit),
                    "four hexadecimal digits");
            at += 4;
            return (char) HexFormat.fromHexDigits(text, at - 4, at);
        }
        require(at < text.length() && (MARKS + "/" + CONTROL_LETTERS).indexOf(text.charAt(at)) >= 0, "an escape");
        char c = text.charAt(at++);
        return CONTROL_LETTERS.indexOf(c) < 0 ? c : CONTROLS.charAt(CONTROL_LETTERS.indexOf(c));
    }

    /** The empty index, by which a query means every element, names no place for a change. */
    private int index() {
        int start = at;
        long index = 0;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9' && index <= Integer.MAX_VALUE) {
            index = index * 10 + text.charAt(at++) - '0';
        }
        require(at > start && index <= Integer.MAX_VALUE, "an index from 0 to " + Integer.MAX_VALUE);
        require(skip(']'), "the closing bracket");
        skipLoneSpace();
        return (int) index;
    }

    /** Any other space is part of a name. */
    private void skipLoneSpace() {
        if (text.startsWith(" ", at) && (at + 1 == text.length() || ".[\"`".indexOf(text.charAt(at + 1)) >= 0)) {
            at++;
        }
    }

    private boolean skip(char mark) {
        boolean found = at < text.length() && text.charAt(at) == mark;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean condition, String expected) {
        if (!condition) {
            throw OpenCdcException.expected(expected + " at character " + (at + 1) + " of the field path", text);
        }
    }
}
