package dev.opencdc4j.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.model.StructuredData;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Avro's generated classes hold the values that we do, and write the bytes that we write. */
class AvroPeersAgreeTest {
    @ParameterizedTest
    @EnumSource
    void sameValuesAndSameBytes(Workload workload) throws Exception {
        AvroWork work = new AvroWork();
        work.workload = workload;
        work.setUp();
        try {
            for (int i = 0; i < Workload.EVENTS; i++) {
                byte[] ours = work.messages.get(i).value();
                for (AvroWork.Peer peer : List.of(work.logicalTypes, work.customCoders)) {
                    assertThat(peer.valueObjects().get(i)).isInstanceOf(SpecificRecord.class);
                    byte[] theirs = peer.values().write(peer.valueObjects().get(i));
                    assertThat(Arrays.copyOfRange(theirs, AvroWork.PREFIX, theirs.length))
                            .isEqualTo(Arrays.copyOfRange(ours, AvroWork.PREFIX, ours.length));
                }
                if (work.changes.get(i).get().payload().after() instanceof StructuredData row) {
                    GenericRecord after = (GenericRecord)
                            ((GenericRecord) work.logicalTypes.valueObjects().get(i)).get("after");
                    assertThat(after).isInstanceOf(SpecificRecord.class);
                    for (String column : List.of("updated_at", workload == Workload.NARROW ? "amount" : "subtotal")) {
                        assertThat(after.get(column)).isEqualTo(row.get(column));
                    }
                }
            }
        } finally {
            work.tearDown();
        }
    }
}
