package dev.opencdc4j.cli.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** The three standard streams. Data goes to {@link #out()}, and all else to standard error, always in UTF-8. */
public final class Stdio {
    private static final String CLEAR_LINE = "\r\033[K";

    private final InputStream in;
    private final OutputStream out;
    private final PrintWriter err;
    private final boolean outIsTerminal;
    private final boolean errIsTerminal;
    private boolean statusShown;

    public Stdio(InputStream in, OutputStream out, OutputStream err, boolean outIsTerminal, boolean errIsTerminal) {
        this.in = in;
        this.out = out;
        this.err = new PrintWriter(err, true, UTF_8);
        this.outIsTerminal = outIsTerminal;
        this.errIsTerminal = errIsTerminal;
    }

    /** The streams of this process. {@code System.out} would hide a full disk and a closed pipe. */
    public static Stdio system() {
        return new Stdio(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                isTerminal(1),
                isTerminal(2));
    }

    /** Linux says what each stream is; elsewhere Java knows only whether input and output both are a terminal. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal(int descriptor) {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return System.console() != null;
        }
    }

    public InputStream in() {
        return in;
    }

    OutputStream out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    public boolean outIsTerminal() {
        return outIsTerminal;
    }

    public boolean errIsTerminal() {
        return errIsTerminal;
    }

    /** Writes a command's whole result to standard output. */
    public void print(String text) {
        try (Output output = Output.standard(this)) {
            output.write(text.getBytes(UTF_8));
            output.commit();
        }
    }

    /** Tells the user something on standard error. */
    public synchronized void note(String text) {
        status("");
        text.lines().forEach(line -> err.print("opencdc: " + printable(line) + "\n"));
        err.flush();
    }

    /** Shows a line on the terminal until the next one or a note replaces it. */
    synchronized void status(String line) {
        if (statusShown || !line.isEmpty()) {
            err.print(CLEAR_LINE + line);
            err.flush();
        }
        statusShown = !line.isEmpty();
    }

    /** A name from an event or from SQL, without the characters that a terminal would obey. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "\uFFFD");
    }
}
