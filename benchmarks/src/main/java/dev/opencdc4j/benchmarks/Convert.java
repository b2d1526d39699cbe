package dev.opencdc4j.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Event;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A file of the 8-column table's events to OpenCDC, as whole processes in a 64 MB heap. One event shows start-up. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class Convert {
    private static final String HEAP = "-Xmx64m";

    @Param({"1", "1000000"})
    public int events;

    Redirect output = Redirect.DISCARD;
    private Path file;

    @Setup
    public void setUp() throws IOException {
        byte[][] values = Workload.NARROW.values(false);
        file = Files.createTempFile("events", ".jsonl");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (int i = 0; i < events; i++) {
                out.write(values[i % values.length]);
                out.write('\n');
            }
        }
    }

    @TearDown
    public void tearDown() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public void opencdc4j() {
        ProcessBuilder command = new ProcessBuilder(
                Processes.LAUNCHER,
                "convert",
                "--to=opencdc",
                "--connector=defaults",
                "--tables=" + Processes.inCheckout("testdata/bench/schema.sql"),
                file.toString());
        command.environment().put("JAVA_OPTS", HEAP);
        Processes.run(command.redirectOutput(output));
    }

    @Benchmark
    public void libraryOnOneThread() {
        String classPath = System.getProperty("java.class.path");
        Processes.run(
                new ProcessBuilder(Processes.JAVA, HEAP, "-cp", classPath, Convert.class.getName(), file.toString())
                        .redirectOutput(output));
    }

    /** The loop that a user of the library would write. */
    public static void main(String[] args) throws IOException {
        EventReader reader =
                Dialects.named("debezium", Settings.connectorDefaults()).reader(Tables.CATALOG);
        EventWriter writer = Dialects.named("opencdc", Settings.none()).writer(Tables.CATALOG);
        try (BufferedReader in = Files.newBufferedReader(Path.of(args[0]));
                OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16)) {
            for (String line; (line = in.readLine()) != null; ) {
                for (Event event : reader.read(Message.of(line.getBytes(UTF_8)))) {
                    for (Message message : writer.write(event).messages()) {
                        out.write(Objects.requireNonNull(message.value()));
                        out.write('\n');
                    }
                }
            }
        }
    }
}
