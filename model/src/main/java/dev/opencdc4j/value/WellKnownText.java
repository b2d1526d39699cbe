package dev.opencdc4j.value;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.text.Numbers;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Between little-endian Well-Known Binary and MariaDB's Well-Known Text, for the seven plane shapes. */
final class WellKnownText {
    private static final List<String> NAMES = List.of(
            "",
            "POINT",
            "LINESTRING",
            "POLYGON",
            "MULTIPOINT",
            "MULTILINESTRING",
            "MULTIPOLYGON",
            "GEOMETRYCOLLECTION");
    private static final int POINT = 1;
    private static final int POLYGON = 3;
    private static final int COLLECTION = 7;
    private static final int MAX_DEPTH = 32;

    private final String text;
    private final ByteBuffer out;
    private int at;

    private WellKnownText(String text) {
        this.text = text;
        // The densest text, a MULTIPOINT of "0 0,", takes 21 bytes for 4 characters.
        this.out = ByteBuffer.allocate(Math.multiplyExact(text.length(), 6)).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The text of a shape, or nothing if {@link #toBinary} would not give these bytes back. */
    static Optional<String> of(byte[] wkb) {
        StringBuilder text = new StringBuilder();
        try {
            printShape(ByteBuffer.wrap(wkb).order(ByteOrder.LITTLE_ENDIAN), text, true, 0);
            return Optional.of(text.toString()).filter(shape -> Arrays.equals(toBinary(shape), wkb));
        } catch (BufferUnderflowException | OpenCdcException notPlain) {
            return Optional.empty();
        }
    }

    private static void printShape(ByteBuffer in, StringBuilder text, boolean named, int depth) {
        int type = in.get() == 1 ? in.getInt() : 0;
        if (type < POINT || type > COLLECTION || depth > MAX_DEPTH) {
            throw OpenCdcException.expected("a plane shape", type);
        }
        text.append(named ? NAMES.get(type) : "");
        if (type == POINT && named) {
            printBody(in, text.append('('), type, depth);
            text.append(')');
        } else {
            printBody(in, text, type, depth);
        }
    }

    private static void printBody(ByteBuffer in, StringBuilder text, int type, int depth) {
        if (type == POINT) {
            text.append(Numbers.shortest(in.getDouble())).append(' ').append(Numbers.shortest(in.getDouble()));
            return;
        }
        int count = in.getInt();
        for (int i = 0; i < count; i++) {
            text.append(i == 0 ? '(' : ',');
            if (type <= POLYGON) {
                printBody(in, text, type - 1, depth);
            } else {
                printShape(in, text, type == COLLECTION, depth + 1);
            }
        }
        text.append(count == 0 ? " EMPTY" : ")");
    }

    static byte[] toBinary(String text) {
        WellKnownText reader = new WellKnownText(text);
        reader.readNamedShape(0);
        if (!reader.word().isEmpty() || reader.at < text.length()) {
            throw reader.malformed();
        }
        return Arrays.copyOf(reader.out.array(), reader.out.position());
    }

    private void readNamedShape(int depth) {
        int type = NAMES.indexOf(word());
        if (type < POINT || depth > MAX_DEPTH) {
            throw malformed();
        }
        readShape(type, depth);
    }

    private void readShape(int type, int depth) {
        out.put((byte) 1).putInt(type);
        boolean bracketedPoint = type == POINT && skip('(');
        readBody(type, depth);
        if (bracketedPoint && !skip(')')) {
            throw malformed();
        }
    }

    private void readBody(int type, int depth) {
        if (type == POINT) {
            out.putDouble(Numbers.parseDouble(word())).putDouble(Numbers.parseDouble(word()));
            return;
        }
        int countAt = out.position();
        out.putInt(0);
        if (!skip('(')) {
            if (!word().equals("EMPTY")) {
                throw malformed();
            }
            return;
        }
        do {
            out.putInt(countAt, out.getInt(countAt) + 1);
            if (type <= POLYGON) {
                readBody(type - 1, depth);
            } else if (type == COLLECTION) {
                readNamedShape(depth + 1);
            } else {
                readShape(type - POLYGON, depth);
            }
        } while (skip(','));
        if (!skip(')')) {
            throw malformed();
        }
    }

    private String word() {
        skipSpaces();
        int start = at;
        while (at < text.length() && " (),".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean skip(char mark) {
        skipSpaces();
        boolean found = at < text.length() && text.charAt(at) == mark;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpaces() {
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
    }

    private OpenCdcException malformed() {
        return OpenCdcException.expected("a geometry as Well-Known Text", text);
    }
}
