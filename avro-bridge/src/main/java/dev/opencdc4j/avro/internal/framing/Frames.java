package dev.opencdc4j.avro.internal.framing;

import dev.opencdc4j.avro.internal.schemas.AvroSettings;
import dev.opencdc4j.avro.internal.schemas.SchemaId;
import dev.opencdc4j.avro.internal.schemas.SchemaSource;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import java.util.Arrays;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/** What readers and writers of one side, keys or values, share: the framing, its header names and the schemas. */
public final class Frames {
    static final byte[] SINGLE_OBJECT_MARKER = {(byte) 0xC3, 1};

    final AvroSettings settings;
    final Limits limits;
    final Framing framing;
    final SchemaId.Space space;
    final String confluentHeader;
    final String globalIdHeader;
    final String contentIdHeader;
    final String encodingHeader;
    final @Nullable Schema builtIn;
    private final @Nullable SchemaSource source;
    private final Memo<SchemaId, Schema> byId = new Memo<>(4096);

    /** {@code builtIn} is the dialect's one schema, if it has one; that needs no source. */
    public Frames(AvroSettings settings, @Nullable Schema builtIn) {
        this.settings = settings;
        this.builtIn = builtIn;
        limits = settings.limits();
        framing = Framing.of(settings);
        if (framing == Framing.CONDUIT) {
            throw new OpenCdcException(Kind.SETTINGS, "the framing conduit is for the dialect opencdc-avro only");
        }
        space = framing.space(settings);
        source = SchemaSource.of(settings).orElse(null);
        confluentHeader = "__" + settings.side() + "_schema_id";
        globalIdHeader = "apicurio." + settings.side() + ".globalId";
        contentIdHeader = "apicurio." + settings.side() + ".contentId";
        encodingHeader = "apicurio." + settings.side() + ".encoding";
    }

    SchemaSource source(String need) {
        if (source == null) {
            throw SchemaSource.missing(need);
        }
        return source;
    }

    /** {@code hint} ends the message if there is no such schema. */
    Schema schema(SchemaId id, String hint) {
        return byId.get(id, same -> {
            if (builtIn != null && id.equals(fingerprint(builtIn))) {
                return builtIn;
            }
            SchemaSource known = source("the " + settings.side() + " names its schema by the " + id);
            return known.byId(id)
                    .orElseThrow(
                            () -> new OpenCdcException(Kind.SETTINGS, known + " has no schema of the " + id + hint));
        });
    }

    /** The id that the settings give. */
    Optional<SchemaId> givenId() {
        return settings.schemaId().map(id -> new SchemaId(id.matches("\\d{1,18}") ? space : SchemaId.Space.GUID, id));
    }

    /** The schema of bodies that name none. */
    Schema bareSchema() {
        return givenId()
                .map(id -> schema(id, ""))
                .or(() -> Optional.ofNullable(builtIn))
                .orElseThrow(() -> new OpenCdcException(
                        Kind.SETTINGS,
                        "a bare " + settings.side() + " names no schema; set " + settings.side() + ".converter."
                                + AvroSettings.USE_ID));
    }

    static SchemaId fingerprint(Schema schema) {
        return SchemaId.of(SchemaId.Space.FINGERPRINT, SchemaNormalization.parsingFingerprint64(schema));
    }

    static boolean startsWith(byte[] bytes, byte[] marker) {
        return bytes.length >= marker.length && Arrays.equals(bytes, 0, marker.length, marker, 0, marker.length);
    }
}
