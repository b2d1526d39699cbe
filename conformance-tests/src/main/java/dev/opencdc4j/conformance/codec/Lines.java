package dev.opencdc4j.conformance.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.JsonOut;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The protocol's framing: one JSON value a line. Blank lines are passed over. */
final class Lines {
    private static final int LONGEST = 16 << 20;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;

    Lines(InputStream in) {
        this.in = in;
    }

    static void write(Map<String, @Nullable Object> json, OutputStream out) throws IOException {
        out.write((JsonOut.text(json) + "\n").getBytes(UTF_8));
        out.flush();
    }

    /** The next line, or null at the end. */
    byte @Nullable [] next() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        boolean blank = true;
        while (start < end || fill()) {
            int from = start;
            for (; start < end && (blank || buffer[start] != '\n'); start++) {
                blank = blank && Character.isWhitespace(buffer[start]);
            }
            line.write(buffer, from, start - from);
            if (line.size() > LONGEST) {
                throw new OpenCdcException(Kind.LIMIT, "a line is longer than " + (LONGEST >> 20) + " MiB");
            }
            if (start < end) {
                start++;
                break;
            }
        }
        return blank ? null : line.toByteArray();
    }

    private boolean fill() throws IOException {
        start = 0;
        end = Math.max(0, in.read(buffer));
        return end > 0;
    }
}
