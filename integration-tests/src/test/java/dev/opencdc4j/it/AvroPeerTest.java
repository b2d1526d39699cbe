package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.avro.GenericRecords;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Apache Avro reads all that we write, and we read what it writes again. */
class AvroPeerTest {
    private static final int HISTORIES = Integer.getInteger("histories", 200);

    @ParameterizedTest
    @ValueSource(strings = {"debezium-avro", "opencdc-avro", "typed-avro"})
    void theGenericReaderReadsRandomTables(String name) throws IOException {
        int changes = 0;
        for (int seed = 0; seed < HISTORIES; seed++) {
            RandomChanges history = new RandomChanges(seed);
            Dialect dialect = Dialects.named(name, Settings.none().allowingLoss());
            EventWriter writer = dialect.writer(Catalog.of(history.table));
            EventReader reader = dialect.reader(Catalog.of(history.table));
            for (Event event : history.events) {
                Written written = writer.write(event);
                if (written.messages().isEmpty()) {
                    assertThat(written.losses()).isNotEmpty();
                    continue;
                }
                Message message = written.messages().get(0);
                GenericRecord key = name.equals("opencdc-avro") ? null : generic(message.key());
                List<Event> read = reader.read(GenericRecords.toMessage(key, generic(message.value())));
                assertThat(read).as("seed %s", seed).isEqualTo(reader.read(message));
                if (written.losses().isEmpty()) {
                    assertThat(read).as("seed %s", seed).containsExactly(event);
                    changes++;
                }
            }
        }
        assertThat(changes).isGreaterThan(HISTORIES * 9);
    }

    /** The schema must also pass the strict parser, which Avro's container reader does not use. */
    private static @Nullable GenericRecord generic(byte @Nullable [] container) throws IOException {
        if (container == null) {
            return null;
        }
        try (DataFileStream<GenericRecord> file =
                new DataFileStream<>(new ByteArrayInputStream(container), new GenericDatumReader<>())) {
            assertThat(new Schema.Parser().parse(file.getMetaString("avro.schema")))
                    .isEqualTo(file.getSchema());
            GenericRecord record = file.next();
            assertThat(file.hasNext()).isFalse();
            return record;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"debezium-avro", "typed-avro"})
    void damagedBodiesFailWithOurException(String name, @TempDir Path folder) {
        Random random = new Random(5);
        int refused = 0;
        for (int seed = 0; seed < 30; seed++) {
            RandomChanges history = new RandomChanges(seed);
            Settings settings = Settings.of(
                    Map.of("opencdc.avro.schemas", folder, "auto.register.schemas", true, Settings.ALLOW_LOSS, true));
            for (String each : List.of(name, "opencdc-avro")) {
                Dialect dialect = Dialects.named(each, settings);
                EventReader reader = dialect.reader(Catalog.of(history.table));
                for (Message message : dialect.writer(Catalog.of(history.table))
                        .write(history.events.get(0))
                        .messages()) {
                    for (int i = 0; i < 300; i++) {
                        byte[] value = message.value().clone();
                        value[5 + random.nextInt(value.length - 5)] = (byte) random.nextInt();
                        try {
                            reader.read(Message.of(value));
                        } catch (OpenCdcException e) {
                            refused++;
                        }
                    }
                }
            }
        }
        assertThat(refused).isGreaterThan(3000);
    }
}
