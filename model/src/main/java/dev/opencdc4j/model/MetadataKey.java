package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import java.math.BigInteger;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The name of a {@link Metadata} entry together with its type, for {@link Metadata#get} and {@link Metadata#with}.
 * Those under {@code opencdc.} and {@code conduit.} are Conduit's; those under {@code opencdc4j.} are facts that
 * dialects share and for which Conduit has no key.
 *
 * @param <T> the type of the value
 */
public final class MetadataKey<T> {
    /** The value of {@link #VERSION} for the format that this library writes. */
    public static final String OPENCDC_VERSION = "v1";

    public static final MetadataKey<String> VERSION = text("opencdc.version");
    /** When the database made the change. */
    public static final MetadataKey<Instant> CREATED_AT = time("opencdc.createdAt");
    /** When the connector read it. */
    public static final MetadataKey<Instant> READ_AT = time("opencdc.readAt");
    /** The bare name of the table. */
    public static final MetadataKey<String> COLLECTION = text("opencdc.collection");

    public static final MetadataKey<String> KEY_SCHEMA_SUBJECT = text("opencdc.key.schema.subject");
    public static final MetadataKey<Long> KEY_SCHEMA_VERSION = integer("opencdc.key.schema.version");
    public static final MetadataKey<String> PAYLOAD_SCHEMA_SUBJECT = text("opencdc.payload.schema.subject");
    public static final MetadataKey<Long> PAYLOAD_SCHEMA_VERSION = integer("opencdc.payload.schema.version");

    public static final MetadataKey<String> FILE_NAME = text("opencdc.file.name");
    public static final MetadataKey<Long> FILE_SIZE = integer("opencdc.file.size");
    public static final MetadataKey<String> FILE_HASH = text("opencdc.file.hash");
    public static final MetadataKey<Boolean> FILE_CHUNKED = flag("opencdc.file.chunked");
    public static final MetadataKey<Long> FILE_CHUNK_INDEX = integer("opencdc.file.chunk.index");
    public static final MetadataKey<Long> FILE_CHUNK_COUNT = integer("opencdc.file.chunk.count");

    /** What Conduit wrote before v0.4 in place of {@link #SOURCE_PLUGIN_NAME}. Either key finds both entries. */
    public static final MetadataKey<String> PLUGIN_NAME = renamed("conduit.plugin.name", "conduit.source.plugin.name");
    /** What Conduit wrote before v0.4 in place of {@link #SOURCE_PLUGIN_VERSION}. Either key finds both entries. */
    public static final MetadataKey<String> PLUGIN_VERSION =
            renamed("conduit.plugin.version", "conduit.source.plugin.version");

    public static final MetadataKey<String> SOURCE_PLUGIN_NAME =
            renamed("conduit.source.plugin.name", "conduit.plugin.name");
    public static final MetadataKey<String> SOURCE_PLUGIN_VERSION =
            renamed("conduit.source.plugin.version", "conduit.plugin.version");
    public static final MetadataKey<String> SOURCE_CONNECTOR_ID = text("conduit.source.connector.id");
    public static final MetadataKey<String> DESTINATION_PLUGIN_NAME = text("conduit.destination.plugin.name");
    public static final MetadataKey<String> DESTINATION_PLUGIN_VERSION = text("conduit.destination.plugin.version");
    public static final MetadataKey<String> DLQ_NACK_ERROR = text("conduit.dlq.nack.error");
    public static final MetadataKey<String> DLQ_NACK_NODE_ID = text("conduit.dlq.nack.node.id");

    /** The kind of source: {@code postgresql}, {@code mysql}, {@code mariadb}, {@code sqlserver} and so on. */
    public static final MetadataKey<String> CONNECTOR = text("opencdc4j.connector");

    public static final MetadataKey<String> DATABASE = text("opencdc4j.database");
    public static final MetadataKey<String> SCHEMA = text("opencdc4j.schema");
    public static final MetadataKey<String> LOG_FILE = text("opencdc4j.log.file");
    public static final MetadataKey<Long> LOG_OFFSET = integer("opencdc4j.log.offset");
    public static final MetadataKey<Long> LOG_ROW = integer("opencdc4j.log.row");
    /** The same for all events of one transaction. */
    public static final MetadataKey<String> TRANSACTION = text("opencdc4j.transaction");
    /** Tells apart equal changes of one moment that have no log position. It gives no order. */
    public static final MetadataKey<String> SEQUENCE = text("opencdc4j.sequence");
    /** True on an update, read without its table, whose new row may leave out the columns that stay as they are. */
    public static final MetadataKey<Boolean> PARTIAL = flag("opencdc4j.partial");
    /** True on the first row that a snapshot takes of a table. */
    public static final MetadataKey<Boolean> SNAPSHOT_START = flag("opencdc4j.snapshot.start");
    /** True on the last row that a snapshot takes of a table. A table's only row has just this mark. */
    public static final MetadataKey<Boolean> SNAPSHOT_END = flag("opencdc4j.snapshot.end");
    /** Names the dialect in whose encoding the values still are, because neither a schema nor a catalog told them. */
    public static final MetadataKey<String> UNDECODED = text("opencdc4j.undecoded");
    /** On the create that is the second half of a key change: the key before it, as plain JSON values. */
    public static final MetadataKey<StructuredData> PREVIOUS_KEY = key("opencdc4j.key.previous");
    /** On the delete that is the first half of a key change: the key after it, as plain JSON values. */
    public static final MetadataKey<StructuredData> NEXT_KEY = key("opencdc4j.key.next");

    private final String name;
    /** From and to an entry: a string, or the {@code Long} that it would spell. */
    private final Function<Object, T> reader;

    private final Function<T, Object> writer;

    /** The entry that stands in where this one is not found. */
    final @Nullable String otherName;

    private MetadataKey(
            String name, @Nullable String otherName, Function<Object, T> reader, Function<T, Object> writer) {
        this.name = name;
        this.otherName = otherName;
        this.reader = reader;
        this.writer = writer;
    }

    /** A key whose value is any text. */
    public static MetadataKey<String> text(String name) {
        return new MetadataKey<>(name, null, Object::toString, text -> text);
    }

    /** A key whose value is a 64-bit integer. */
    public static MetadataKey<Long> integer(String name) {
        return new MetadataKey<>(name, null, MetadataKey::readInteger, number -> number);
    }

    /** A key whose value is true or false. */
    public static MetadataKey<Boolean> flag(String name) {
        return new MetadataKey<>(name, null, entry -> parseFlag(entry.toString()), String::valueOf);
    }

    /** A key whose value is a time, in Unix nanoseconds. */
    public static MetadataKey<Instant> time(String name) {
        return new MetadataKey<>(name, null, entry -> Instant.ofEpochSecond(0, readInteger(entry)), MetadataKey::nanos);
    }

    private static MetadataKey<String> renamed(String name, String otherName) {
        return new MetadataKey<>(name, otherName, Object::toString, text -> text);
    }

    private static MetadataKey<StructuredData> key(String name) {
        return new MetadataKey<>(
                name,
                null,
                entry -> StructuredData.of(Plain.object(Json.DEFAULT.parse(entry.toString()))),
                key -> key.bytes().toUtf8());
    }

    public String name() {
        return name;
    }

    T read(Object entry) {
        try {
            return reader.apply(entry);
        } catch (OpenCdcException e) {
            throw e.at("metadata " + name);
        }
    }

    Object write(T value) {
        return writer.apply(value);
    }

    private static long readInteger(Object entry) {
        if (entry instanceof Long number) {
            return number;
        }
        String text = entry.toString();
        try {
            // The JDK would also take the digits of other scripts.
            if (text.chars().allMatch(c -> c < 0x80)) {
                return Long.parseLong(text);
            }
        } catch (NumberFormatException e) {
            // Reported below.
        }
        throw OpenCdcException.expected("a 64-bit integer", text);
    }

    private static boolean parseFlag(String text) {
        return switch (text) {
            case "1", "t", "T", "true", "True", "TRUE" -> true;
            case "0", "f", "F", "false", "False", "FALSE" -> false;
            default -> throw OpenCdcException.expected("true or false", text);
        };
    }

    /** Past the year 2262 the digits are still right, though no getter takes them. */
    private static Object nanos(Instant time) {
        long seconds = time.getEpochSecond();
        return Math.abs(seconds) < 9_000_000_000L
                ? (Object) (seconds * 1_000_000_000 + time.getNano())
                : BigInteger.valueOf(seconds)
                        .multiply(BigInteger.valueOf(1_000_000_000))
                        .add(BigInteger.valueOf(time.getNano()))
                        .toString();
    }

    @Override
    public String toString() {
        return name;
    }
}
