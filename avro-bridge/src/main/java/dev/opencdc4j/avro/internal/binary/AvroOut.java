package dev.opencdc4j.avro.internal.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.function.Consumer;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro's encoder into memory, where nothing can fail. */
public final class AvroOut {
    private static final EncoderFactory ENCODERS = new EncoderFactory().configureBufferSize(768);

    private final Buffer buffer = new Buffer();
    private final BinaryEncoder encoder = ENCODERS.binaryEncoder(buffer, null);

    /** Most messages reach it in one piece, and are then not copied again. */
    private static final class Buffer extends ByteArrayOutputStream {
        Buffer() {
            super(0);
        }

        byte[] take() {
            return count == buf.length ? buf : toByteArray();
        }
    }

    public AvroOut writeLong(long value) {
        try {
            encoder.writeLong(value);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As a zigzag number, the byte 1 is -1. */
    public void writeBoolean(boolean value) {
        writeLong(value ? -1 : 0);
    }

    public void writeFloat(float value) {
        try {
            encoder.writeFloat(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void writeDouble(double value) {
        try {
            encoder.writeDouble(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public AvroOut writeString(String text) {
        if (!isUnicode(text)) {
            throw Codec.misfit("text with half a surrogate pair, which UTF-8 cannot hold");
        }
        return writeBytes(text.getBytes(UTF_8));
    }

    private static boolean isUnicode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    public AvroOut writeBytes(byte[] bytes) {
        return writeLong(bytes.length).writeFixed(bytes);
    }

    public AvroOut writeFixed(byte[] bytes) {
        try {
            encoder.writeFixed(bytes, 0, bytes.length);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An array or a map, as one block. */
    public <T extends @Nullable Object> void writeItems(Collection<T> items, Consumer<T> writer) {
        if (!items.isEmpty()) {
            writeLong(items.size());
            items.forEach(writer);
        }
        writeLong(0);
    }

    /** Everything written. This is the last call. */
    public byte[] finish() {
        try {
            encoder.flush();
            return buffer.take();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
