package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.codegen.internal.records.Choices;
import dev.opencdc4j.codegen.internal.records.Generator;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Debezium's schemas as a catalog's source: an {@code .avsc} file, or two events with their schema blocks. */
record CaptureTarget(Path scratch) implements Target {
    private static final int EVENTS_APART = 7;

    @Override
    public List<byte[]> seeds() {
        Stream<byte[]> schemas =
                TestFiles.find(TestFiles.TESTDATA, "value.*\\.avsc").stream().map(TestFiles::bytes);
        Stream<byte[]> events = TestFiles.find(TestFiles.TESTDATA, "values-with-schema\\.jsonl").stream()
                .map(TestFiles::lines)
                .flatMap(lines -> IntStream.range(1, lines.size() / EVENTS_APART)
                        .mapToObj(i -> lines.get(i * EVENTS_APART - 2) + "\n" + lines.get(i * EVENTS_APART)))
                .map(text -> text.getBytes(UTF_8));
        return Stream.concat(schemas, events).toList();
    }

    @Override
    public void run(byte[] input) {
        String name = new String(input, UTF_8).contains("\"payload\"") ? "events.jsonl" : "value.avsc";
        List<Path> files = List.of(TestFiles.write(scratch.resolve(name), input));
        Target.unlessRefused(() -> Sources.read(files, null).catalog()).ifPresent(catalog -> {
            CatalogTarget.checkJson(catalog);
            Target.mayRefuse(() -> Generator.of(catalog, Choices.of("fuzzed")).sources());
        });
    }
}
