package dev.opencdc4j.cli;

import static dev.opencdc4j.cli.Samples.change;
import static dev.opencdc4j.cli.Samples.insert;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What shows only when the command has a process of its own: a heap of 32 MB, and being killed. */
class OwnProcessTest {
    /** More than such a heap holds of a message before its size is known. */
    private static final int LARGE = 2_400_000;

    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    @ParameterizedTest
    @ValueSource(strings = {"convert --to opencdc --out t.jsonl -", "replay --out . -"})
    void aKilledRunLeavesTheEarlierOutput(String line) throws Exception {
        Path out = Files.writeString(folder.resolve("t.jsonl"), "earlier");
        start(line);
        // Far more than a pipe holds, so the run is well under way once it is sent.
        send(insert(1).repeat(10_000));
        process.destroyForcibly().waitFor();

        assertThat(out).hasContent("earlier");
    }

    @Test
    void aMessageLargerThanTheHeapIsRefusedByTheLimitAndKept() throws Exception {
        String oversized = text(64 << 20);
        start("convert --to opencdc --out out --rejects rejects -");
        send(text(LARGE) + oversized + insert(2));

        assertThat(errorsOfExit(1)).contains("<stdin>:2", "opencdc.max.message.bytes");
        assertThat(Files.readString(folder.resolve("rejects")).equals(oversized))
                .isTrue();
        assertThat(Files.readAllLines(folder.resolve("out")))
                .map(line -> line.contains("x".repeat(LARGE)))
                .containsExactly(true, false);
    }

    @Test
    void whatIsRememberedOfEverNewTablesFitsTheHeap() throws Exception {
        start("convert --to debezium --out out -");
        for (int table = 0; table < 800; table++) {
            String row = IntStream.range(50 * table, 50 * table + 50)
                    .mapToObj("\"c%s\":1"::formatted)
                    .collect(Collectors.joining(",", "{", "}"));
            send(change("c", "public", "t" + table, "null", row));
        }

        errorsOfExit(0);
        assertThat(Files.readAllLines(folder.resolve("out"))).hasSize(800);
    }

    private static String text(int length) {
        return change("c", "public", "t", "null", "{\"text\":\"" + "x".repeat(length) + "\"}");
    }

    private void start(String line) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(line.split(" ")));
        process = new ProcessBuilder(command).directory(folder.toFile()).start();
    }

    private void send(String input) throws IOException {
        process.getOutputStream().write(input.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private String errorsOfExit(int code) throws IOException, InterruptedException {
        process.getOutputStream().close();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors).isEqualTo(code);
        return errors;
    }
}
