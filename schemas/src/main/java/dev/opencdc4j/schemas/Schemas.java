package dev.opencdc4j.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.json.PrettyJson;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The draft-07 JSON Schemas of a dialect, as text. */
public final class Schemas {
    private static final String DEFINITIONS = "definitions";
    private static final Memo<String, Optional<Schemas>> KNOWN = new Memo<>(64);

    final SchemaProvider provider;
    private final Map<String, @Nullable Object> published;

    private Schemas(SchemaProvider provider) {
        this.provider = provider;
        this.published = Plain.object(Json.DEFAULT.parse(provider.schema()));
    }

    /**
     * The schemas of the dialect of this name.
     *
     * @throws OpenCdcException if the class path has none
     */
    public static Schemas of(String dialect) {
        return find(dialect)
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS,
                        "there is no JSON Schema of the dialect " + OpenCdcException.excerpt(dialect)
                                + "; choose among " + String.join(", ", dialects())));
    }

    static Optional<Schemas> find(String dialect) {
        return KNOWN.get(
                dialect,
                name -> providers()
                        .filter(provider -> provider.dialect().equalsIgnoreCase(name))
                        .findFirst()
                        .map(Schemas::new));
    }

    /** The dialects that have a schema, sorted. */
    public static List<String> dialects() {
        return providers().map(SchemaProvider::dialect).sorted().toList();
    }

    private static Stream<SchemaProvider> providers() {
        return ServiceLoader.load(SchemaProvider.class, Schemas.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get);
    }

    /** The published schema of message values, for any table. */
    public String value() {
        return provider.schema();
    }

    /**
     * The schema of one table's message values.
     *
     * @throws OpenCdcException if a column's form depends on a connector setting that is not known
     */
    public String value(Table table, Settings settings) {
        return PrettyJson.of(document(table, table.name(), settings));
    }

    /** Whether the dialect's message keys are JSON, and so have a schema. */
    public boolean describesKeys() {
        return definitionsOf(published).containsKey("key");
    }

    /**
     * The schema of message keys, for any table.
     *
     * @throws OpenCdcException if the dialect's keys are not JSON
     */
    public String key() {
        return printKey(published);
    }

    /** The schema of one table's message keys. */
    public String key(Table table, Settings settings) {
        return printKey(document(table, table.name(), settings));
    }

    private String printKey(Map<String, @Nullable Object> document) {
        return PrettyJson.of(keyOf(document)
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS, "the message keys of the " + provider.dialect() + " dialect are not JSON")));
    }

    Map<String, @Nullable Object> document() {
        return published;
    }

    Map<String, @Nullable Object> document(Table table, TableName source, Settings settings) {
        Map<String, @Nullable Object> definitions = new LinkedHashMap<>(definitionsOf(published));
        definitions.putAll(provider.definitions(table, source, settings));
        String name = table.name().qualified();
        Map<String, @Nullable Object> document =
                variant(published, ":table:" + URLEncoder.encode(name, UTF_8).replace("+", "%20"), ", table " + name);
        document.put(DEFINITIONS, definitions);
        return document;
    }

    static Optional<Map<String, @Nullable Object>> keyOf(Map<String, @Nullable Object> document) {
        if (!definitionsOf(document).containsKey("key")) {
            return Optional.empty();
        }
        Map<String, @Nullable Object> key = variant(document, ":key", ": the message key");
        key.keySet().retainAll(Set.of("$schema", "$id", "title"));
        key.put("allOf", List.of(Map.of("$ref", "#/definitions/key")));
        key.put(DEFINITIONS, definitionsOf(document));
        return Optional.of(key);
    }

    private static Map<String, @Nullable Object> definitionsOf(Map<String, @Nullable Object> document) {
        return Plain.optional(document, DEFINITIONS, Plain::object, Map.of());
    }

    /** A copy under another name, without the examples, which need not fit it. */
    private static Map<String, @Nullable Object> variant(
            Map<String, @Nullable Object> document, String id, String title) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>(document);
        copy.computeIfPresent("$id", (keyword, old) -> old + id);
        copy.computeIfPresent("title", (keyword, old) -> old + title);
        copy.remove("examples");
        return copy;
    }
}
