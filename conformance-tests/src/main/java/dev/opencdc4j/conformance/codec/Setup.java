package dev.opencdc4j.conformance.codec;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.table.Catalog;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a case tells a codec besides its messages or events.
 *
 * @param settings the producer's, under its own keys; with {@link Settings#CONNECTOR_DEFAULTS} if they are known at all
 * @param tables empty unless the codec declares {@link Capabilities#TABLES}
 * @param schemas Avro schemas by their id in a registry, or by {@code SUBJECT/VERSION}
 */
public record Setup(String dialect, Settings settings, Catalog tables, Map<String, String> schemas) {
    public Setup {
        schemas = Map.copyOf(schemas);
        for (String name : schemas.keySet()) {
            if (!name.matches("\\w[\\w.-]*(/\\d+)?")) {
                throw OpenCdcException.expected("a schema's id, or SUBJECT/VERSION", name);
            }
        }
    }

    static Setup of(Map<String, @Nullable Object> request) {
        Map<String, String> settings = Plain.optional(request, "settings", Members::strings);
        Object tables = request.get("tables");
        return new Setup(
                Plain.member(request, "dialect", Plain::string),
                settings == null
                        ? Settings.none()
                        : Settings.connectorDefaults().with(settings),
                tables == null
                        ? Catalog.empty()
                        : Catalog.fromJson(JsonOut.text(Members.of("formatVersion", 1L, "tables", tables))),
                Plain.optional(request, "schemas", Members::strings, Map.of()));
    }
}
