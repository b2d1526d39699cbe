package dev.opencdc4j.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.MetadataKey;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A reader remembers what follows an envelope's rows. What it has seen must never change what it reads. */
class RememberedTailsTest {
    @Test
    void anyChangeOfAByteReadsAsItDoesInANewReader(@TempDir Path folder) {
        ChangeRecord order = Shop.ORDER.withMetadata(Shop.ORDER.metadata().toBuilder()
                .put(MetadataKey.CREATED_AT, Instant.parse("2024-02-29T13:14:15.123456Z"))
                .put(MetadataKey.READ_AT, Instant.parse("2024-02-29T13:14:16Z"))
                .put(MetadataKey.TRANSACTION, "881")
                .put("debezium.source.sequence", "[\"70\",\"77\"]")
                .put("debezium.transaction.id", "881:77")
                .put("debezium.transaction.total_order", 3)
                .put("debezium.transaction.data_collection_order", 2)
                .build());
        byte[] original =
                Shop.write("debezium-avro", Shop.inFolder(folder), order).value();
        Dialect dialect = Dialects.named("debezium-avro", Shop.inFolder(folder));
        EventReader seasoned = dialect.reader(Shop.CATALOG);
        for (int at = 5; at < original.length; at++) {
            for (int bit : new int[] {0x01, 0x04, 0x80}) {
                ChangeRecord read =
                        (ChangeRecord) seasoned.read(Message.of(original)).get(0);
                assertThat(read.metadata().asMap())
                        .containsAllEntriesOf(order.metadata().asMap());
                byte[] changed = original.clone();
                changed[at] ^= (byte) bit;
                assertThat(outcome(seasoned, changed))
                        .as("byte %d", at)
                        .isEqualTo(outcome(dialect.reader(Shop.CATALOG), changed));
            }
        }
    }

    private static List<?> outcome(EventReader reader, byte[] value) {
        try {
            return reader.read(Message.of(value));
        } catch (OpenCdcException e) {
            return List.of(e.kind());
        }
    }
}
