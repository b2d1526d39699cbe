package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.table.TableName;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where and when an event happened.
 *
 * @param frame its message
 * @param source its table
 * @param log its place in the log
 * @param createdAt the database's time
 * @param said the members that these, or the event itself, say; the others are kept under the dialect's name
 * @param more adds the neutral entries that the dialect has besides
 */
public record Origin(
        Frame frame,
        Source source,
        @Override @Nullable LogPosition log,
        @Override @Nullable Instant createdAt,
        Set<Members.Member> said,
        Consumer<Metadata.Builder> more)
        implements Metadata.Facts {
    public Metadata metadata() {
        return Metadata.lazy(this);
    }

    @Override
    public @Nullable TableName table() {
        return source.name();
    }

    @Override
    public void describeRest(Metadata.Builder metadata) {
        Members members = frame.members;
        frame.describe(
                metadata,
                member -> said.contains(member) || member.equals(members.table) || member.equals(members.database));
        if (source.name() == null) {
            metadata.put(MetadataKey.DATABASE, frame.text(members.database));
        }
        metadata.put(MetadataKey.CONNECTOR, source.database().id());
        more.accept(metadata);
    }
}
