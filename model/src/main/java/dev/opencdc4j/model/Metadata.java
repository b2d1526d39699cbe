package dev.opencdc4j.model;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.table.TableName;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Conduit's map of strings, with typed access by {@link MetadataKey}. Readers build the strings only on demand. */
public final class Metadata {
    public static final Metadata EMPTY = of(Map.of());
    /** Equal to {@link #EMPTY}, but JSON's {@code null} where that is <code>{}</code>. */
    public static final Metadata NONE = of(Map.of());

    private final Facts facts;
    private @Nullable MetadataEntries entries;

    private Metadata(Facts facts, @Nullable MetadataEntries entries) {
        this.facts = facts;
        this.entries = entries;
    }

    public static Metadata of(Map<String, String> entries) {
        Builder builder = builder();
        entries.forEach(builder::put);
        return builder.build();
    }

    /** Metadata that {@code facts}, which must be immutable, spells out when it is first asked for. */
    @Experimental
    public static Metadata lazy(Facts facts) {
        return new Metadata(facts, null);
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        Builder builder = builder();
        entries().describeRest(builder);
        return builder;
    }

    /**
     * The value of an entry. As in Conduit, one that is missing or empty is not found.
     *
     * @throws OpenCdcException of kind {@code MALFORMED} if it is there but is not of the key's type
     */
    public <T> Optional<T> get(MetadataKey<T> key) {
        return Optional.ofNullable(entries().find(key));
    }

    /** A copy with this entry set. */
    public <T> Metadata with(MetadataKey<T> key, T value) {
        return toBuilder().put(key, value).build();
    }

    /** This metadata without the entry of a name. */
    public Metadata without(String name) {
        return asMap().containsKey(name) ? toBuilder().remove(name).build() : this;
    }

    /** The table, as far as it is named. */
    public Optional<TableName> table() {
        return Optional.ofNullable(facts.table());
    }

    /** The place in the database's log. */
    public Optional<LogPosition> log() {
        return Optional.ofNullable(facts.log());
    }

    /** When the database made the change. */
    public Optional<Instant> createdAt() {
        return Optional.ofNullable(facts.createdAt());
    }

    /** When the connector read it. */
    public Optional<Instant> readAt() {
        return get(MetadataKey.READ_AT);
    }

    /** Whether {@link MetadataKey#UNDECODED} is set. */
    public boolean isUndecoded() {
        return facts.isUndecoded();
    }

    /** Every entry, in no particular order. */
    public Map<String, String> asMap() {
        return entries();
    }

    /** Every entry as a {@code String}, or as the {@code Long} that it spells. Like metadata shares its layout. */
    @Experimental
    public StructuredData asRow() {
        return entries().row;
    }

    private MetadataEntries entries() {
        MetadataEntries known = entries;
        if (known == null) {
            Builder builder =
                    builder().table(facts.table()).log(facts.log()).put(MetadataKey.CREATED_AT, facts.createdAt());
            facts.describeRest(builder);
            entries = known = builder.entries();
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality") // NONE equals EMPTY.
    boolean isNone() {
        return this == NONE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metadata that && asMap().equals(that.asMap());
    }

    @Override
    public int hashCode() {
        return asMap().hashCode();
    }

    @Override
    public String toString() {
        return new TreeMap<>(asMap()).toString();
    }

    /** What a reader has found out, in its own form. The first four are asked of nearly every event. */
    @Experimental
    public interface Facts {
        @Nullable
        TableName table();

        @Nullable
        LogPosition log();

        @Nullable
        Instant createdAt();

        default boolean isUndecoded() {
            return false;
        }

        /** Adds every other entry. */
        void describeRest(Builder metadata);
    }

    /** Puts metadata together. A null value sets nothing. */
    public static final class Builder {
        private String[] names = new String[16];
        private Object[] values = new Object[16];
        private int count;

        private Builder() {}

        public Builder put(String name, @Nullable String text) {
            return add(name, text);
        }

        /** An entry that spells a number. */
        public Builder put(String name, long number) {
            return add(name, number);
        }

        public <T> Builder put(MetadataKey<T> key, @Nullable T value) {
            return add(key.name(), value == null ? null : key.write(value));
        }

        Builder add(String name, @Nullable Object cell) {
            if (cell != null) {
                if (count == names.length) {
                    names = Arrays.copyOf(names, 2 * count);
                    values = Arrays.copyOf(values, 2 * count);
                }
                names[count] = Objects.requireNonNull(name, "name");
                values[count++] = cell;
            }
            return this;
        }

        public Builder remove(String name) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                if (!names[i].equals(name)) {
                    names[kept] = names[i];
                    values[kept++] = values[i];
                }
            }
            count = kept;
            return this;
        }

        public Builder table(@Nullable TableName table) {
            return table == null
                    ? this
                    : put(MetadataKey.DATABASE, table.database())
                            .put(MetadataKey.SCHEMA, table.schema())
                            .put(MetadataKey.COLLECTION, table.name());
        }

        public Builder log(@Nullable LogPosition log) {
            return log == null
                    ? this
                    : put(MetadataKey.LOG_FILE, log.file().isEmpty() ? null : log.file())
                            .put(MetadataKey.LOG_OFFSET, log.offset())
                            .put(MetadataKey.LOG_ROW, log.row() == 0 ? null : log.row());
        }

        public Metadata build() {
            MetadataEntries entries = entries();
            return new Metadata(entries, entries);
        }

        private MetadataEntries entries() {
            return new MetadataEntries(names, values, count);
        }
    }
}
