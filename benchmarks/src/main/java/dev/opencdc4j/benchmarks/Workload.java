package dev.opencdc4j.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.benchmarks.tables.Narrow;
import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.benchmarks.tables.Wide;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.typed.RowChange;
import dev.opencdc4j.typed.TypedTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** The recorded events of {@code testdata/bench}: an 8-column and a 40-column table. */
public enum Workload {
    NARROW,
    WIDE;

    /** The events in each recording; one invocation of a benchmark handles them all. */
    public static final int EVENTS = 2000;

    public TypedTable<?> table() {
        return this == NARROW ? Narrow.TABLE : Wide.TABLE;
    }

    public byte[][] values(boolean withSchema) {
        Path file = Path.of(
                System.getProperty("testdata"),
                "bench",
                table().table().name().name() + (withSchema ? "-with-schema" : "") + ".jsonl.gz");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.getBytes(UTF_8))
                    .toArray(byte[][]::new);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<Event> events() {
        EventReader reader =
                Dialects.named("debezium", Settings.connectorDefaults()).reader(Tables.CATALOG);
        return Arrays.stream(values(false))
                .map(value -> reader.read(Message.of(value)).get(0))
                .toList();
    }

    /** Hands {@code sink} the typed rows before and after each change of a message. */
    public static void readRows(EventReader reader, Message message, TypedTable<?> table, Consumer<Object> sink) {
        for (Event event : reader.read(message)) {
            RowChange<?> change = table.changeOf(event).orElseThrow();
            change.before().ifPresent(sink);
            change.after().ifPresent(sink);
        }
    }
}
