package dev.opencdc4j.avro.internal.schemas;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A folder or a registry. It is safe to share between threads, and leaves caching to its caller. */
public interface SchemaSource {
    /** As a version: the newest. */
    long LATEST = -1;

    /**
     * A schema and what the source calls it.
     *
     * @param schema the schema
     * @param id its id, if it has one
     * @param guid its GUID, if it has one
     * @param version its version under the subject, if it has one
     */
    record Entry(
            Schema schema,
            @Nullable Long id,
            @Nullable String guid,
            @Nullable Long version) {}

    /** The source that the settings name, if they name one. */
    static Optional<SchemaSource> of(AvroSettings settings) {
        return settings.folder()
                .<SchemaSource>map(folder -> new Folder(folder, settings.limits()))
                .or(() -> settings.registryUrl().map(url -> new Registry(url, settings)));
    }

    static OpenCdcException missing(String need) {
        return new OpenCdcException(
                Kind.SETTINGS,
                need + ", and there is nowhere to look; set " + AvroSettings.REGISTRY_URL + " to a registry or "
                        + AvroSettings.FOLDER + " to a folder of schemas");
    }

    Optional<Schema> byId(SchemaId id);

    Optional<Entry> byVersion(String subject, long version);

    /** The entry of this very schema under the subject. */
    Optional<Entry> find(String subject, Schema schema);

    Entry register(String subject, Schema schema);

    /** Finds a schema, and registers it only if that was asked for. */
    default Entry require(String subject, Schema schema, boolean mayRegister) {
        return find(subject, schema).orElseGet(() -> {
            if (!mayRegister) {
                throw new OpenCdcException(
                        Kind.SETTINGS,
                        this + " does not have this event's schema under the subject " + subject + "; set "
                                + AvroSettings.AUTO_REGISTER + "=true to register it, or " + AvroSettings.USE_LATEST
                                + "=true to write under the subject's latest");
            }
            return register(subject, schema);
        });
    }
}
