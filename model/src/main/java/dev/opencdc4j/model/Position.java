package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.value.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Bytes that identify a record within its source. For an order, see {@link Metadata#log()}. */
public final class Position {
    /** No position: JSON's {@code null}, where an empty one is {@code ""}. */
    public static final Position NONE = of(Bytes.EMPTY);

    final boolean derived;
    private final Supplier<Bytes> source;
    private @Nullable Bytes bytes;

    private Position(Supplier<Bytes> source, boolean derived) {
        this.derived = derived;
        this.source = source;
    }

    public static Position of(Bytes bytes) {
        return new Position(() -> bytes, false);
    }

    public static Position of(String text) {
        return of(Bytes.ofUtf8(text));
    }

    /** Log position, table, operation and key tell changes apart; where one is missing, a digest of the rows does. */
    static Position derive(Operation operation, Metadata metadata, @Nullable Data key, Change payload) {
        Supplier<Bytes> bytes = () -> {
            Optional<LogPosition> log = ifWellFormed(metadata::log);
            JsonOut out = JsonOut.conduit(96).startArray();
            out.string(log.map(LogPosition::toString).orElse(""))
                    .string(metadata.table().map(Object::toString).orElse(""))
                    .string(operation.toString());
            RecordWriter.writeData(out, key);
            if (log.isEmpty() || !(key instanceof StructuredData columns && columns.isWhole())) {
                out.string(digest(metadata, payload));
            }
            return Bytes.adopt(out.endArray().toBytes());
        };
        return new Position(bytes, true);
    }

    /** A position is worked out by {@code equals} and {@code toString} too, which have no way to refuse an entry. */
    private static <T> Optional<T> ifWellFormed(Supplier<Optional<T>> entry) {
        try {
            return entry.get();
        } catch (OpenCdcException malformed) {
            return Optional.empty();
        }
    }

    private static String digest(Metadata metadata, Change payload) {
        JsonOut content =
                JsonOut.conduit(256).value(ifWellFormed(metadata::createdAt).orElse(null));
        metadata.get(MetadataKey.SEQUENCE).ifPresent(content::string);
        RecordWriter.writeData(content, payload.before());
        RecordWriter.writeData(content, payload.after());
        content.value(payload.patch() == null ? null : PatchJson.write(payload.patch()));
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content.toBytes()), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    public Bytes bytes() {
        Bytes known = bytes;
        if (known == null) {
            bytes = known = source.get();
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality") // NONE is the only position that is none.
    boolean isNone() {
        return this == NONE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Position that && isNone() == that.isNone() && bytes().equals(that.bytes());
    }

    @Override
    public int hashCode() {
        return bytes().hashCode();
    }

    /** The bytes as text, for logs; {@code <nil>} for {@link #NONE}, as in Conduit. */
    @Override
    public String toString() {
        return isNone() ? "<nil>" : bytes().toUtf8();
    }
}
