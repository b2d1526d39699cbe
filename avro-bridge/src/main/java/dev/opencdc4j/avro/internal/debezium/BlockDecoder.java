package dev.opencdc4j.avro.internal.debezium;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.AvroNames;
import dev.opencdc4j.avro.internal.binary.Codec;
import dev.opencdc4j.avro.internal.binary.Codecs;
import dev.opencdc4j.avro.internal.binary.OrNull;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads a {@code source} or {@code transaction} block as plain values. */
final class BlockDecoder {
    /** Members that seldom change from one event to the next. */
    private static final Set<String> STEADY =
            Set.of("version", "connector", "name", "snapshot", "db", "schema", "table", "file");

    private final RowLayout layout;
    private final OrNull[] unions;
    private final Codec[] codecs;

    /** Null for a member that is not steady. Threads may overwrite each other's. */
    private final AvroIn.@Nullable Repeated[] latest;

    BlockDecoder(Schema record) {
        List<Schema.Field> fields = record.getFields();
        layout = RowLayout.of(fields.stream().map(AvroNames::of).toList());
        unions = fields.stream().map(field -> OrNull.of(field.schema())).toArray(OrNull[]::new);
        Codecs plain = Codecs.plain();
        codecs = Stream.of(unions).map(union -> plain.of(union.schema())).toArray(Codec[]::new);
        latest = new AvroIn.Repeated[unions.length];
        for (int i = 0; i < latest.length; i++) {
            boolean steady = unions[i].is(Schema.Type.STRING)
                    && STEADY.contains(fields.get(i).name());
            latest[i] = steady ? AvroIn.Repeated.EMPTY : null;
        }
    }

    StructuredData read(AvroIn in) {
        @Nullable Object[] cells = new Object[unions.length];
        for (int i = 0; i < cells.length; i++) {
            if (unions[i].readIsNull(in)) {
                continue;
            }
            AvroIn.Repeated before = latest[i];
            if (before == null) {
                cells[i] = codecs[i].read(in);
            } else {
                AvroIn.Repeated now = in.readString(before);
                if (now != before) {
                    latest[i] = now;
                }
                cells[i] = now.text;
            }
        }
        return layout.adopt(cells);
    }
}
