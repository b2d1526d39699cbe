package dev.opencdc4j.codegen.internal.records;

import com.palantir.javapoet.CodeBlock;
import java.util.HexFormat;

/** Users' text in string literals. */
final class Literals {
    private static final int LINE = 80;
    /** A constant holds 65,535 bytes, and a character takes up to three. */
    private static final int LINES_IN_A_CONSTANT = 250;

    private Literals() {}

    /** A literal on one line; JavaPoet's own breaks after each line feed. */
    static String string(String text) {
        String escaped = text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
        return '"' + withUnicodeEscapes(escaped, false) + '"';
    }

    /** Escapes what cannot be seen, line feeds aside; with {@code ascii}, also all that is not ASCII. */
    static String withUnicodeEscapes(String source, boolean ascii) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < source.length(); i++) {
            char each = source.charAt(i);
            if ((each < ' ' || each > '~') && each != '\n' && (ascii || !isVisible(each))) {
                result.append(source, copied, i)
                        .append("\\u")
                        .append(HexFormat.of().toHexDigits(each));
                copied = i + 1;
            }
        }
        return copied == 0
                ? source
                : result.append(source, copied, source.length()).toString();
    }

    private static boolean isVisible(char character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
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
