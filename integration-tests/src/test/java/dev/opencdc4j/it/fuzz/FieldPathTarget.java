package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.it.Recording;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.StructuredData;
import java.util.List;
import java.util.Map;

/** MapR's field paths: one that is read can be applied, and our own spelling of it names the same field. */
final class FieldPathTarget implements Target {
    private static final StructuredData ROW =
            StructuredData.of(Map.of("a", Map.of("b", List.of(1L, Map.of("c", "x"))), "b", List.of(), "c", 1L));

    private final Dialect mapr = Dialects.named("mapr", Settings.none().withTable("documents"));
    private final EventReader reader = mapr.reader();
    private final EventWriter writer = mapr.writer();

    @Override
    public List<byte[]> seeds() {
        return Recording.objects(TestFiles.TESTDATA.resolve("ojai/field-paths.jsonl")).stream()
                .map(vector -> String.valueOf(vector.get("input")).getBytes(UTF_8))
                .toList();
    }

    @Override
    public void run(byte[] input) {
        Message message = Message.of(update(new String(input, UTF_8), "1").getBytes(UTF_8));
        Target.unlessRefused(() -> (ChangeRecord) reader.read(message).get(0)).ifPresent(change -> {
            if (change.payload().patch() != null) {
                Target.mayRefuse(() -> change.payload().patch().applyTo(ROW));
            }
            // Metadata keeps the path as it was spelt, so without it the writer must spell the path itself.
            Target.unlessRefused(() -> writer.write(change.withMetadata(Metadata.EMPTY)))
                    .ifPresent(written -> Target.checkEqual(
                            ((ChangeRecord) reader.read(written.messages().get(0))
                                            .get(0))
                                    .payload(),
                            change.payload(),
                            "a path changed"));
        });
    }

    static String update(String path, String value) {
        return """
                {"_id":"k","$opType":"$RECORD_UPDATE","$opTime":1,"$mutations":[\
                {"$fieldPath":%s,"$fieldOp":"$SET","$fieldValue":%s},{"$fieldPath":"z[1]","$fieldOp":"$DELETE"},\
                {"$fieldPath":"m","$fieldOp":"$MERGE","$fieldValue":{"n":{"o":2}}}]}""".formatted(JsonOut.text(path), value);
    }
}
