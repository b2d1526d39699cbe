package dev.opencdc4j.avro.internal.schemas;

import java.util.Locale;

/**
 * What a message or a record calls its schema.
 *
 * @param space the kind of name; the same number means another schema in another space
 * @param text a number or a GUID
 */
public record SchemaId(Space space, String text) {
    /** The kinds of name. */
    public enum Space {
        /** Confluent's id, which is Apicurio's content id. */
        ID,
        GLOBAL_ID,
        GUID,
        FINGERPRINT
    }

    public static SchemaId of(Space space, long number) {
        return new SchemaId(space, Long.toString(number));
    }

    @Override
    public String toString() {
        return space.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + text;
    }
}
