package dev.opencdc4j.internal.text;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the files that users write. */
public final class TextFiles {
    private TextFiles() {}

    /** The text of a UTF-8 file, without a byte order mark. A failure is of this {@code kind}. */
    public static String read(Path file, Kind kind) {
        try {
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            String problem = e instanceof NoSuchFileException
                    ? "no such file"
                    : e instanceof CharacterCodingException
                            ? "not UTF-8 text; save it as UTF-8"
                            : "cannot be read: " + e.getMessage();
            throw new OpenCdcException(kind, problem, e).at(file.toString());
        }
    }
}
