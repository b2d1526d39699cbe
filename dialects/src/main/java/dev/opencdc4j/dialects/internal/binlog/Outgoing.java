package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.table.TableName;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of a message that is being written. It starts with those that its event has kept. */
public final class Outgoing {
    private final Members dialect;
    private final Map<String, @Nullable Object> members = new TreeMap<>();

    /** Counts as lost the metadata that is neither the dialect's own nor among the neutral entries that it {@code says}. */
    public Outgoing(
            Members dialect, Metadata metadata, @Nullable TableName table, Set<String> says, Json json, Losses losses) {
        this.dialect = dialect;
        metadata.asMap().forEach((entry, text) -> {
            if (entry.startsWith(dialect.prefix)) {
                String name = entry.substring(dialect.prefix.length());
                int known = dialect.names.indexOf(name);
                try {
                    members.put(
                            name,
                            known >= 0 && dialect.all.get(known).shape() == Members.Shape.TEXT
                                    ? text
                                    : json.parse(text));
                } catch (OpenCdcException e) {
                    throw e.at("metadata " + entry);
                }
            } else if (!says.contains(entry)) {
                losses.ofDetail("metadata for which " + dialect.dialect + " has no member");
            }
        });
        members.keySet().removeAll(Set.of(Frame.DATA, Frame.OLD, Note.MEMBER));
        if (table != null && table.schema() != null && table.database() != null) {
            losses.ofDetail("the name of a schema's database");
        }
        put(dialect.database, table == null ? metadata.get(MetadataKey.DATABASE).orElse(null) : table.namespace());
        put(dialect.table, table == null ? null : table.name());
    }

    /** The names of these entries, and of those that every message says. */
    public static Set<String> saying(MetadataKey<?>... keys) {
        return Stream.concat(
                        Stream.of(keys),
                        Stream.of(
                                MetadataKey.COLLECTION,
                                MetadataKey.SCHEMA,
                                MetadataKey.DATABASE,
                                MetadataKey.CONNECTOR,
                                MetadataKey.CREATED_AT,
                                MetadataKey.PARTIAL,
                                MetadataKey.SEQUENCE))
                .map(MetadataKey::name)
                .collect(Collectors.toUnmodifiableSet());
    }

    public @Nullable Object get(Members.Member member) {
        return members.get(member.name());
    }

    /** Sets a member to a plain value; null sets nothing. */
    public Outgoing put(Members.Member member, @Nullable Object plain) {
        return put(member.name(), plain);
    }

    /** The same, where a {@code byte[]} is JSON already. */
    public Outgoing put(String name, @Nullable Object plain) {
        if (plain != null) {
            members.put(name, plain);
        }
        return this;
    }

    /** Sets a member that is not there yet, to null too. */
    public Outgoing orElse(String name, @Nullable Object plain) {
        members.putIfAbsent(name, plain);
        return this;
    }

    /** Sets a time in the unit of this many milliseconds. */
    public Outgoing putTime(Members.Member member, Optional<Instant> time, long unit, Losses losses) {
        if (time.filter(moment -> moment.getNano() % (unit * 1_000_000) != 0).isPresent()) {
            losses.ofDetail("the last digits of an event's time");
        }
        return put(
                member,
                time.map(moment -> Math.floorDiv(moment.toEpochMilli(), unit)).orElse(null));
    }

    /** Adds the rows, and the note if it says anything. */
    public Outgoing putRows(OutgoingRows rows) {
        Map<String, @Nullable Object> note = rows.note().toPlain();
        return put(Frame.DATA, batch(rows.data()))
                .put(Frame.OLD, batch(rows.old()))
                .put(Note.MEMBER, note.isEmpty() ? null : note);
    }

    private byte @Nullable [] batch(byte @Nullable [] row) {
        return row == null || !dialect.batches
                ? row
                : JsonOut.plain(row.length + 2).startArray().raw(row).endArray().toBytes();
    }

    /** The members in the order of their names, but for those that come {@code first} and {@code last}. */
    public byte[] toBytes(List<String> first, List<String> last) {
        JsonOut out = JsonOut.plain(1024).startObject();
        first.forEach(name -> write(out, name));
        members.keySet().stream()
                .filter(name -> !first.contains(name) && !last.contains(name))
                .forEach(name -> write(out, name));
        last.forEach(name -> write(out, name));
        return out.endObject().toBytes();
    }

    private void write(JsonOut out, String name) {
        if (members.get(name) instanceof byte[] json) {
            out.name(name).raw(json);
        } else if (members.containsKey(name)) {
            out.name(name).value(members.get(name));
        }
    }
}
