package dev.opencdc4j.avro.internal.files;

import dev.opencdc4j.dialects.internal.files.Entries;
import dev.opencdc4j.dialects.internal.files.JsonEntries;
import dev.opencdc4j.internal.json.Json;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Tells the formats of event files apart. */
public final class EventFiles {
    private static final int BUFFER = 1 << 18;

    private EventFiles() {}

    /** The entries of an Avro container or of JSON, as {@link JsonEntries#of} finds them. */
    public static Entries entries(String name, InputStream stream, Json json, boolean bare) throws IOException {
        PushbackInputStream in = new PushbackInputStream(stream, ContainerInput.MAGIC_LENGTH);
        return isAvro(in)
                ? new AvroEntries(name, new BufferedInputStream(in, BUFFER), json.limits())
                : JsonEntries.of(name, in, json, bare);
    }

    /** No JSON starts with an O, so only then is it worth waiting for more bytes. */
    private static boolean isAvro(PushbackInputStream in) throws IOException {
        byte[] first = in.readNBytes(1);
        in.unread(first);
        byte[] magic = in.readNBytes(Arrays.equals(first, new byte[] {'O'}) ? ContainerInput.MAGIC_LENGTH : 0);
        in.unread(magic);
        return ContainerInput.isContainer(magic);
    }

    /** The bytes of a file that may be gzipped. */
    public static InputStream unzipped(InputStream raw) throws IOException {
        PushbackInputStream in = new PushbackInputStream(raw, 2);
        byte[] magic = in.readNBytes(2);
        in.unread(magic);
        return Arrays.equals(magic, new byte[] {0x1F, (byte) 0x8B}) ? new GZIPInputStream(in, 1 << 16) : in;
    }
}
