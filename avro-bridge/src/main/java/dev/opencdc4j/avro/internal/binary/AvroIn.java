package dev.opencdc4j.avro.internal.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Avro's decoder over a part of an array. It believes no length or count that the bytes cannot back. */
public final class AvroIn {
    /** Nulls and records take no bytes, so without a budget a few bytes could ask for any number of them. */
    private static final int VALUES_PER_BYTE = 4;

    private final byte[] bytes;
    private final int end;
    private final Limits limits;
    private BinaryDecoder decoder;
    private InputStream unread;
    private long budget;
    private int depth;

    public AvroIn(byte[] bytes, int start, int end, Limits limits) {
        this.bytes = bytes;
        this.end = end;
        this.limits = limits;
        rewind(start);
    }

    public AvroIn(byte[] bytes, Limits limits) {
        this(bytes, 0, bytes.length, limits);
    }

    public Limits limits() {
        return limits;
    }

    /** Starts again at an earlier {@link #position()}, between two top-level values. */
    public void rewind(int position) {
        decoder = DecoderFactory.get().binaryDecoder(bytes, position, end - position, null);
        unread = decoder.inputStream();
        budget = VALUES_PER_BYTE * ((long) end - position + limits.columns());
        depth = 0;
    }

    public int position() {
        return end - remaining();
    }

    public int remaining() {
        try {
            return unread.available();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void requireEnd() {
        if (remaining() != 0) {
            throw damaged("it has " + remaining() + " more bytes than its schema accounts for");
        }
    }

    public int readInt() {
        try {
            return decoder.readInt();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public long readLong() {
        try {
            return decoder.readLong();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public float readFloat() {
        try {
            return decoder.readFloat();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public double readDouble() {
        try {
            return decoder.readDouble();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Avro's own method takes every byte but 1 for false. */
    public boolean readBoolean() {
        byte octet = bytes[skip(1)];
        if (octet != 0 && octet != 1) {
            throw damaged("a boolean is " + octet);
        }
        return octet == 1;
    }

    /** One of {@code choices} branches or symbols. */
    public int readIndex(int choices) {
        int index = readInt();
        if (index < 0 || index >= choices) {
            throw damaged("it picks number " + index + " of " + choices + " branches or symbols");
        }
        return index;
    }

    public String readString() {
        long length = readLong();
        return text(skip(length), (int) length);
    }

    /** The array that is being read, for a look ahead up to {@link #remaining()}. It must be left as it is. */
    public byte[] array() {
        return bytes;
    }

    /** A copy of what was read since an earlier {@link #position()}. */
    public byte[] bytesSince(int position) {
        return Arrays.copyOfRange(bytes, position, position());
    }

    private String text(int start, int length) {
        String text = new String(bytes, start, length, UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            try {
                return UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(bytes, start, length))
                        .toString();
            } catch (CharacterCodingException e) {
                throw damaged("a string is not UTF-8");
            }
        }
        return text;
    }

    public byte[] readBytes() {
        return readFixed(readLong());
    }

    public byte[] readFixed(long length) {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + (int) length);
    }

    /** The bytes of the next value, which {@code walker} reads to find its end. */
    public byte[] readBody(Codec walker) {
        int start = position();
        walker.read(this);
        return bytesSince(start);
    }

    /** Passes over bytes, and returns where they start. */
    public int skip(long length) {
        int remaining = remaining();
        if (length < 0 || length > remaining) {
            throw damaged("it is cut short or has a false length: " + length + " bytes wanted, " + remaining + " left");
        }
        try {
            decoder.skipFixed((int) length);
        } catch (IOException e) {
            throw failure(e);
        }
        return end - remaining;
    }

    /** Runs {@code reader} for each item of an array or map. */
    public void forEachItem(Runnable reader) {
        descend();
        for (long count; (count = readBlock()) > 0; ) {
            for (long i = 0; i < count; i++) {
                reader.run();
            }
        }
        ascend();
    }

    private long readBlock() {
        long count = readLong();
        if (count < 0) {
            count = -count;
            long size = readLong();
            if (size < 0 || size > remaining()) {
                throw damaged("a block has the false size " + size);
            }
        }
        spend(count);
        return count;
    }

    /** Accounts for values that are about to be read. */
    public void spend(long values) {
        if (values < 0 || values > budget) {
            throw damaged("it has a false count: more values than its bytes can hold");
        }
        budget -= values;
    }

    public void descend() {
        limits.checkDepth(++depth);
    }

    public void ascend() {
        depth--;
    }

    private static OpenCdcException failure(IOException e) {
        return damaged(e instanceof EOFException ? "it is cut short" : "an integer is too long");
    }

    private static OpenCdcException damaged(String why) {
        return new OpenCdcException(Kind.SYNTAX, "not valid Avro under its schema, since " + why);
    }
}
