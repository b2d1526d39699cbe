package dev.opencdc4j.cli.internal.input;

import dev.opencdc4j.avro.internal.files.ContainerInput;
import dev.opencdc4j.cli.internal.output.IoFailure;
import dev.opencdc4j.cli.internal.output.Stdio;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The files of a run, read one after the other. This is the place that tells file formats apart. */
public final class Inputs {
    private static final String STANDARD_INPUT = "-";
    private static final int BUFFER = 1 << 18;

    private final List<String> names;
    private final Stdio stdio;
    private final Json json;
    private final boolean bare;

    /** Fails at once if a file is missing, not after the ones before it have been read. */
    public Inputs(List<String> names, Stdio stdio, Limits limits, boolean bare) {
        this.names = List.copyOf(names);
        this.stdio = stdio;
        this.json = Json.within(limits);
        this.bare = bare;
        for (String name : names) {
            if (!name.equals(STANDARD_INPUT)) {
                requireReadable(name);
            }
        }
    }

    private static void requireReadable(String name) {
        Path path = Path.of(name);
        if (Files.isDirectory(path)) {
            throw new IoFailure(name, "is a folder; name the files in it");
        }
        if (!Files.isReadable(path)) {
            throw new IoFailure(name, Files.notExists(path) ? "no such file" : "permission denied");
        }
    }

    /** The bytes of all files, or -1 if one of them is a pipe. */
    public long size() {
        long total = 0;
        for (String name : names) {
            if (name.equals(STANDARD_INPUT) || !Files.isRegularFile(Path.of(name))) {
                return -1;
            }
            total += Path.of(name).toFile().length();
        }
        return total;
    }

    /**
     * Hands every entry to {@code consumer}.
     *
     * @param beforeWaiting runs whenever a file has no more bytes ready
     * @param progress is told how many more bytes have been read
     */
    public void forEach(Consumer<Entry> consumer, Runnable beforeWaiting, LongConsumer progress) {
        for (String name : names) {
            boolean standard = name.equals(STANDARD_INPUT);
            String label = standard ? "<stdin>" : name;
            // Unlike a channel, a FileInputStream can say how much a named pipe has ready.
            try (InputStream raw = standard ? stdio.in() : new FileInputStream(name);
                    InputStream in = unzipped(new Watched(raw, beforeWaiting, progress))) {
                Entries entries = entries(label, in);
                for (Entry entry; (entry = entries.next()) != null; ) {
                    consumer.accept(entry);
                }
            } catch (IOException e) {
                throw failure(label, e);
            } catch (UncheckedIOException e) {
                beforeWaiting.run();
                throw failure(label, Objects.requireNonNull(e.getCause()));
            }
        }
    }

    private Entries entries(String label, InputStream stream) throws IOException {
        PushbackInputStream in = new PushbackInputStream(stream, ContainerInput.MAGIC_LENGTH);
        if (isAvro(in)) {
            return new AvroEntries(label, new BufferedInputStream(in, BUFFER), json.limits());
        }
        Window window = new Window(in, BUFFER, 1);
        if (window.peek(0) >= 0xFE) {
            throw new OpenCdcException(Kind.SYNTAX, "not UTF-8 text; save it as UTF-8").at(label);
        }
        return new JsonEntries(new JsonFile(label, json, bare), window);
    }

    /** No JSON starts with an O, so only then is it worth waiting for more bytes. */
    private static boolean isAvro(PushbackInputStream in) throws IOException {
        byte[] first = in.readNBytes(1);
        in.unread(first);
        byte[] magic = in.readNBytes(Arrays.equals(first, new byte[] {'O'}) ? ContainerInput.MAGIC_LENGTH : 0);
        in.unread(magic);
        return ContainerInput.isContainer(magic);
    }

    private static InputStream unzipped(InputStream raw) throws IOException {
        PushbackInputStream in = new PushbackInputStream(raw, 2);
        byte[] magic = in.readNBytes(2);
        in.unread(magic);
        return Arrays.equals(magic, new byte[] {0x1F, (byte) 0x8B}) ? new GZIPInputStream(in, 1 << 16) : in;
    }

    private static RuntimeException failure(String label, IOException e) {
        if (e instanceof ZipException || e instanceof EOFException) {
            String problem = e instanceof ZipException ? "is damaged: " + e.getMessage() : "is cut short";
            return new OpenCdcException(Kind.SYNTAX, "the gzip data " + problem, e).at(label);
        }
        return new IoFailure(label, e);
    }

    private static final class Watched extends FilterInputStream {
        private final Runnable beforeWaiting;
        private final LongConsumer progress;

        Watched(InputStream in, Runnable beforeWaiting, LongConsumer progress) {
            super(in);
            this.beforeWaiting = beforeWaiting;
            this.progress = progress;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (in.available() == 0) {
                beforeWaiting.run();
            }
            int count = in.read(into, offset, length);
            progress.accept(Math.max(count, 0));
            return count;
        }

        /** {@link GZIPInputStream} looks for a further member only if this is positive, and a pipe may be slow. */
        @Override
        public int available() {
            return 1;
        }
    }
}
