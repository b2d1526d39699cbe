package dev.opencdc4j.avro.internal.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.avro.internal.binary.SchemaParser;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A registry with Confluent's REST API. Given Apicurio's own URL, it finds that API beside it. */
final class Registry implements SchemaSource {
    private static final int MOST_REFERENCES = 256;
    private static final Pattern APICURIO = Pattern.compile("/apis/registry/v\\d+/?$");

    private final RegistryHttp http;
    private final boolean apicurio;
    private final Limits limits;

    Registry(String url, AvroSettings settings) {
        http = new RegistryHttp(url, settings);
        apicurio = APICURIO.matcher(url).find();
        limits = settings.limits();
    }

    @Override
    public Optional<Schema> byId(SchemaId id) {
        return switch (id.space()) {
            case ID -> call("/schemas/ids/" + segment(id.text()), null, this::schema);
            case GUID -> call("/schemas/guids/" + segment(id.text()), null, this::schema);
            case GLOBAL_ID -> byGlobalId(id);
            case FINGERPRINT ->
                throw new OpenCdcException(
                        Kind.SETTINGS,
                        "a registry cannot find a schema by the fingerprint of Avro's single-object encoding; set "
                                + AvroSettings.FOLDER + " to a folder that has it");
        };
    }

    /** Confluent's API would take the number for a content id, and answer with some other schema. */
    private Optional<Schema> byGlobalId(SchemaId id) {
        if (!apicurio) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    "only Apicurio's own API knows the " + id + "; give the registry's URL that ends in"
                            + " /apis/registry/v2 or /apis/registry/v3");
        }
        String path = "/ids/globalIds/" + segment(id.text()) + "?dereference=true&references=DEREFERENCE";
        return http.send(base -> base + path, null).map(text -> understood(() -> SchemaParser.parse(text, limits)));
    }

    @Override
    public Optional<Entry> byVersion(String subject, long version) {
        return call(versionPath(subject, version), null, reply -> entry(schema(reply), reply));
    }

    @Override
    public Optional<Entry> find(String subject, Schema schema) {
        return call("/subjects/" + segment(subject), schema, reply -> entry(schema, reply));
    }

    /** The reply to registering has no version on older servers. */
    @Override
    public Entry register(String subject, Schema schema) {
        Entry registered = call("/subjects/" + segment(subject) + "/versions", schema, reply -> entry(schema, reply))
                .orElseThrow(() -> http.failure("has no place to register schemas; check its URL"));
        return registered.version() != null ? registered : find(subject, schema).orElse(registered);
    }

    private static Entry entry(Schema schema, Map<String, @Nullable Object> reply) {
        return new Entry(
                schema,
                Plain.member(reply, "id", Plain::integer),
                Plain.optional(reply, "guid", Plain::string),
                Plain.optional(reply, "version", Plain::integer));
    }

    private Schema schema(Map<String, @Nullable Object> reply) {
        List<String> texts = new ArrayList<>();
        collect(reply, texts, new HashSet<>());
        return SchemaParser.parse(texts, limits);
    }

    /** Adds a reply's schema after those that it refers to. */
    private void collect(Map<String, @Nullable Object> reply, List<String> texts, Set<String> seen) {
        String type = Plain.optional(reply, "schemaType", Plain::string, "AVRO");
        if (!type.equals("AVRO")) {
            throw OpenCdcException.expected("a schema of type AVRO", type);
        }
        for (Object each : Plain.optional(reply, "references", Plain::array, List.of())) {
            Map<String, @Nullable Object> reference = Plain.object(each);
            String path = versionPath(
                    Plain.member(reference, "subject", Plain::string),
                    Plain.member(reference, "version", Plain::integer));
            if (seen.size() >= MOST_REFERENCES) {
                throw http.failure("gave a schema with more than " + MOST_REFERENCES + " references");
            } else if (seen.add(path)) {
                collect(
                        call(path, null, found -> found)
                                .orElseThrow(() -> http.failure("lacks " + path + ", which a schema refers to")),
                        texts,
                        seen);
            }
        }
        texts.add(Plain.member(reply, "schema", Plain::string));
    }

    private <T> Optional<T> call(
            String path, @Nullable Schema posted, Function<Map<String, @Nullable Object>, T> reader) {
        return http.send(
                        base -> APICURIO.matcher(base).replaceFirst("/apis/ccompat/v7") + path,
                        posted == null ? null : JsonOut.text(Map.of("schema", posted.toString())))
                .map(text -> understood(
                        () -> reader.apply(Plain.object(Json.within(limits).parse(text)))));
    }

    /** A reply that makes no sense is no fault of the event that needed it. */
    private <T> T understood(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (OpenCdcException e) {
            throw e.kind() == Kind.SETTINGS ? e : http.failure("gave a reply that cannot be used: " + e.getMessage());
        }
    }

    private static String versionPath(String subject, long version) {
        return "/subjects/" + segment(subject) + "/versions/" + (version == LATEST ? "latest" : version);
    }

    private static String segment(String text) {
        String encoded = URLEncoder.encode(text, UTF_8).replace("+", "%20");
        return text.matches("\\.{1,2}") ? encoded.replace(".", "%2E") : encoded;
    }

    @Override
    public String toString() {
        return http.toString();
    }
}
