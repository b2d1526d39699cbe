package dev.opencdc4j.it.fuzz;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.it.Recording;
import dev.opencdc4j.it.Recording.Form;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Every target by its name. A new dialect has one at once, seeded with what its writer makes of the recordings. */
final class Targets {
    private static final List<String> OTHERS =
            List.of("avro-framings", "event-files", "field-paths", "sql", "catalog-json", "captures", "kit-protocol");
    private static final List<String> FRAMINGS =
            List.of("confluent", "apicurio2", "apicurio2-header", "apicurio3-header", "single-object", "container");
    private static final Settings DEFAULTS = Settings.connectorDefaults();

    private Targets() {}

    static List<String> names() {
        return Stream.concat(Dialects.names().stream(), OTHERS.stream()).toList();
    }

    static Target named(String name, Path scratch) {
        return switch (name) {
            case "sql" -> new SqlTarget(scratch);
            case "catalog-json" -> new CatalogTarget();
            case "captures" -> new CaptureTarget(scratch);
            case "kit-protocol" -> new KitProtocolTarget();
            case "field-paths" -> new FieldPathTarget();
            case "event-files" -> new EventFileTarget();
            case "avro-framings" -> new MessageTarget(framings(scratch));
            default -> new MessageTarget(topics(name, scratch));
        };
    }

    private static Stream<Topic> topics(String dialect, Path scratch) {
        Settings settings = dialect.endsWith("avro") ? Topic.schemasIn(scratch) : DEFAULTS;
        return Stream.concat(Topic.written(dialect, settings), recorded(dialect));
    }

    private static Stream<Topic> recorded(String dialect) {
        return switch (dialect) {
            case "debezium" -> bothForms(dialect, Recording.all().stream());
            case "debezium-flat" -> bothForms(dialect, Stream.of(new Recording("postgres-shop-flattened")));
            case "opencdc" ->
                Stream.of(
                        Topic.ofValues(dialect, DEFAULTS, vectors("conduit/decode.jsonl", "input")),
                        Topic.ofValues(dialect, DEFAULTS, vectors("conduit/encode.jsonl", "json")),
                        Topic.ofValues(dialect, DEFAULTS.with("opencdc.unwrap", "debezium"), wrapped()));
            case "mapr" ->
                Stream.of(Topic.ofValues(
                        dialect,
                        DEFAULTS.withTable("documents"),
                        vectors("ojai/values.jsonl", "input").map(value -> FieldPathTarget.update("a.b[0]", value))));
            default -> Stream.empty();
        };
    }

    private static Stream<Topic> bothForms(String dialect, Stream<Recording> recordings) {
        return recordings.flatMap(recording ->
                Stream.of(Form.WITH_SCHEMA, Form.WITHOUT_SCHEMA).map(form -> Topic.recorded(dialect, recording, form)));
    }

    private static Stream<String> vectors(String file, String member) {
        return Recording.objects(TestFiles.TESTDATA.resolve(file)).stream()
                .map(vector -> vector.get(member))
                .filter(String.class::isInstance)
                .map(String.class::cast);
    }

    private static Stream<String> wrapped() {
        return TestFiles.lines(new Recording("postgres-shop").file("values.jsonl")).stream()
                .map("{\"operation\":\"create\",\"key\":{\"id\":1},\"payload\":{\"after\":%s}}"::formatted);
    }

    private static Stream<Topic> framings(Path scratch) {
        Settings folder = Topic.schemasIn(scratch);
        Recording shop = new Recording("postgres-shop");
        return Stream.of(
                        FRAMINGS.stream()
                                .map(framing -> folder.with("opencdc.avro.framing", framing))
                                .map(settings -> Topic.written("debezium-avro", settings, shop)),
                        Stream.of(Topic.written("opencdc-avro", folder.with("opencdc.avro.framing", "conduit"), shop)),
                        Stream.of("debezium-avro", "typed-avro").flatMap(dialect -> Topic.written(dialect, DEFAULTS)))
                .flatMap(topics -> topics);
    }
}
