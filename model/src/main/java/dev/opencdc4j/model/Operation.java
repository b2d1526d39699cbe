package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import java.util.Locale;

/** What happened to a row. {@link #toString()} is Conduit's text for it. */
public enum Operation {
    CREATE(1),
    UPDATE(2),
    DELETE(3),
    /** The row was there when capture began. */
    SNAPSHOT(4);

    private final int number;
    private final String text = name().toLowerCase(Locale.ROOT);

    Operation(int number) {
        this.number = number;
    }

    /** Reads the text or, as Conduit does, the number: {@code delete}, {@code 3} or {@code Operation(3)}. */
    public static Operation parse(String text) {
        for (Operation operation : values()) {
            if (operation.text.equals(text)) {
                return operation;
            }
        }
        for (Operation operation : values()) {
            if (text.equals(Integer.toString(operation.number)) || text.equals("Operation(" + operation.number + ")")) {
                return operation;
            }
        }
        throw OpenCdcException.expected("the operation create, update, delete or snapshot", text);
    }

    /** Its number in Conduit's protocol. */
    public int number() {
        return number;
    }

    @Override
    public String toString() {
        return text;
    }
}
