package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.loader.SchemaLoader;
import org.json.JSONObject;
import org.json.JSONTokener;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** One schema in two JSON Schema engines, each used as its own documentation says and with its own parser. */
final class Engines {
    private static final SchemaRegistry NETWORKNT = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);

    /** Jackson's defaults round to doubles, and refuse the 2,051 digits that Debezium gives a negative scale. */
    private static final JsonMapper EXACT = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNumberLength(10_000)
                            .build())
                    .build())
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final org.everit.json.schema.Schema everit;
    private final com.networknt.schema.Schema networknt;

    Engines(String schema) {
        everit = SchemaLoader.load(new JSONObject(schema));
        networknt = NETWORKNT.getSchema(EXACT.readTree(schema));
    }

    /** Draft 7's own schema, from networknt's jar. */
    static String metaSchema() {
        try (InputStream in = SchemaRegistry.class.getResourceAsStream("/draft-07/schema")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean everitAccepts(byte[] json) {
        try {
            everit.validate(new JSONTokener(new String(json, UTF_8)).nextValue());
            return true;
        } catch (ValidationException e) {
            return false;
        }
    }

    /** The places that networknt objects to. Everit must agree on whether there are any. */
    List<String> objections(byte[] json) {
        String text = new String(json, UTF_8);
        List<String> places = networknt.validate(EXACT.readTree(json)).stream()
                .map(error -> error.getInstanceLocation().toString())
                .distinct()
                .toList();
        assertThat(everitAccepts(json))
                .as("networknt objects at %s in %s", places, text)
                .isEqualTo(places.isEmpty());
        return places;
    }
}
