package dev.opencdc4j.codegen.records;

import com.palantir.javapoet.CodeBlock;

/** Users' text in string literals. */
final class Literals {
    private static final int LINE = 80;
    /** A constant holds 65,535 bytes, and a character takes up to three. */
    private static final int LINES_IN_A_CONSTANT = 250;

    private Literals() {}

    /** A literal on one line; JavaPoet's own breaks after each line feed. */
    static String string(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char each = text.charAt(i);
            switch (each) {
                case '"', '\\' -> literal.append('\\').append(each);
                case '\n' -> literal.append("\\n");
                case '\r' -> literal.append("\\r");
                default -> literal.append(each);
            }
        }
        return literal.append('"').toString();
    }

    /** An expression for text of any length. */
    static CodeBlock longString(String text) {
        CodeBlock.Builder code = CodeBlock.builder().add("$T.join(\"\"$>$>", String.class);
        for (int line = 0; line * LINE < text.length(); line++) {
            String piece = text.substring(line * LINE, Math.min(text.length(), (line + 1) * LINE));
            code.add(line % LINES_IN_A_CONSTANT == 0 ? ",\n$L" : "\n+ $L", string(piece));
        }
        return code.add("$<$<)").build();
    }
}
