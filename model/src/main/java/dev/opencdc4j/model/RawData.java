package dev.opencdc4j.model;

import dev.opencdc4j.value.Bytes;

/**
 * Data without a known structure.
 *
 * @param bytes the data
 */
public record RawData(Bytes bytes) implements Data {
    /** Whether the bytes are valid UTF-8. */
    public boolean isText() {
        return Bytes.ofUtf8(bytes.toUtf8()).equals(bytes);
    }
}
