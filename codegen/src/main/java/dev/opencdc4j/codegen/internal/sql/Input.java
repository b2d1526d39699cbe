package dev.opencdc4j.codegen.internal.sql;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** The characters of a script, a buffer at a time, with every line ending read as a line feed. */
final class Input {
    static final int END = -1;

    private final Reader reader;
    private char[] buffer = new char[2048];
    private int at;
    private int limit;
    private int line;
    private boolean afterReturn;

    Input(Reader reader, int firstLine) {
        this.reader = reader;
        this.line = firstLine;
    }

    int line() {
        return line;
    }

    int peek(int ahead) {
        while (at + ahead >= limit) {
            if (!fill()) {
                return END;
            }
        }
        return buffer[at + ahead];
    }

    int next() {
        int next = peek(0);
        at += next == END ? 0 : 1;
        line += next == '\n' ? 1 : 0;
        return next;
    }

    boolean at(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (peek(i) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    boolean take(String text) {
        boolean found = at(text);
        for (int i = 0; found && i < text.length(); i++) {
            next();
        }
        return found;
    }

    String takeWhile(IntPredicate wanted) {
        StringBuilder text = new StringBuilder();
        while (peek(0) != END && wanted.test(peek(0))) {
            text.append((char) next());
        }
        return text.toString();
    }

    String restOfLine() {
        return takeWhile(each -> each != '\n');
    }

    /** Passes the next line feed, and says whether there was one. */
    boolean skipLine() {
        int next = next();
        while (next != '\n' && next != END) {
            next = next();
        }
        return next != END;
    }

    private boolean fill() {
        System.arraycopy(buffer, at, buffer, 0, limit - at);
        limit -= at;
        at = 0;
        if (limit > buffer.length / 2) {
            buffer = Arrays.copyOf(buffer, buffer.length * 2);
        }
        try {
            int count = reader.read(buffer, limit, buffer.length - limit);
            for (int i = limit, end = limit + count; i < end; i++) {
                char each = buffer[i];
                if (each != '\n' || !afterReturn) {
                    buffer[limit++] = each == '\r' ? '\n' : each;
                }
                afterReturn = each == '\r';
            }
            return count >= 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
