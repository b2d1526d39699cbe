package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.avro.internal.files.EventFiles;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.files.Entries;
import dev.opencdc4j.dialects.internal.files.Entry;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;

/** A file as the command reads it: JSON in any layout, kcat's messages or an Avro container, in a dialect not stated. */
final class EventFileTarget implements Target {
    private static final Settings SETTINGS = Settings.none().with("opencdc.max.message.bytes", "8000");
    private static final Json JSON = Json.within(SETTINGS.limits());

    @Override
    public List<byte[]> seeds() {
        Stream<byte[]> containers =
                TestFiles.find(TestFiles.TESTDATA, "value\\.avro").stream().map(TestFiles::bytes);
        Stream<byte[]> texts = TestFiles.find(TestFiles.TESTDATA, "values\\.jsonl").stream()
                .flatMap(file -> layouts(TestFiles.lines(file).get(1)))
                .map(text -> text.getBytes(UTF_8));
        return Stream.concat(containers, texts).toList();
    }

    private static Stream<String> layouts(String value) {
        String whole =
                "{\"topic\":\"a.b.c\",\"partition\":0,\"offset\":1,\"headers\":[\"h\",\"v\"],\"key\":\"{}\",\"payload\":";
        return Stream.of(
                value + "\nnull\n" + value,
                "\uFEFF[" + value + ",\r\n" + value + "]",
                value.replace(",\"", ",\n  \"") + value,
                whole + value + "}\n" + whole + JsonOut.text(value) + "}\n");
    }

    @Override
    public void run(byte[] input) {
        Target.mayRefuse(() ->
                readAll(TestFiles.io(() -> EventFiles.entries("file", new ByteArrayInputStream(input), JSON, false))));
    }

    private static void readAll(Entries entries) {
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            read(entry);
        }
    }

    private static void read(Entry entry) {
        try {
            entry.recognize(SETTINGS)
                    .ifPresent(name -> Dialects.named(name, SETTINGS).reader().read(entry.message()));
        } catch (OpenCdcException refusal) {
            entry.locate(refusal);
            Entries within = entry.reread();
            if (within != null) {
                readAll(within);
            }
            TestFiles.io(() -> {
                entry.copyTo(OutputStream.nullOutputStream());
                return entry;
            });
        }
    }
}
