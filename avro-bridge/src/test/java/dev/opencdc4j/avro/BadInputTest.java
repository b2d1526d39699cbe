package dev.opencdc4j.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.StructuredData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    private static final String DEBEZIUM = "debezium-avro";

    @TempDir
    Path folder;

    private static String envelope(String columnType) {
        return """
                {"type":"record","name":"my-prefix.t.Envelope","fields":[{"name":"op","type":"string"},
                 {"name":"after","type":{"type":"record","name":"Value","fields":[{"name":"c","type":%s}]}}]}
                """.formatted(columnType);
    }

    private List<Event> read(String columnType, String hex) throws IOException {
        Files.writeString(folder.resolve("1.avsc"), envelope(columnType));
        return Shop.read(DEBEZIUM, Shop.inFolder(folder), Message.of(Shop.hex("00 00000001 0263" + hex)));
    }

    @ParameterizedTest
    @ValueSource(strings = {DEBEZIUM, "opencdc-avro", "typed-avro"})
    void everyTruncationAndAnyTrailingByteIsRefused(String dialect) {
        for (Settings settings : List.of(Shop.inFolder(folder), Settings.none())) {
            byte[] value = Shop.write(dialect, settings, Shop.ORDER).value();
            EventReader reader = Dialects.named(dialect, settings).reader(Shop.CATALOG);
            int withoutRecords = 0;
            for (int length = 0; length <= value.length + 1; length++) {
                try {
                    List<Event> events = reader.read(Message.of(Arrays.copyOf(value, length)));
                    assertThat(events).hasSize(length == value.length ? 1 : 0);
                    withoutRecords += events.isEmpty() ? 1 : 0;
                } catch (OpenCdcException e) {
                    assertThat(e.kind()).as(e.getMessage()).isEqualTo(Kind.SYNTAX);
                    assertThat(length).isNotEqualTo(value.length);
                }
            }
            assertThat(withoutRecords)
                    .as("a container's header alone is an empty container")
                    .isLessThan(2);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "string"                        | feffffff0f 61            | false length
            "bytes"                         | 01                       | false length
            "string"                        | 02 ff                    | not UTF-8
            "boolean"                       | 02                       | a boolean is 2
            "long"                          | ffffffffffffffffffffff01 | too long
            ["null","int"]                  | 04                       | number 2 of 2
            {"type":"array","items":"null"} | feffffff0f 00            | false count
            {"type":"map","values":"int"}   | 01 feffffff0f            | false size
            {"type":"fixed","name":"F","size":2000000000} | 00         | false length
            ["null","int","string"]         | 00                       | a union of one type and null
            ["null","Value"]                | 00                       | opencdc.max.depth
            """)
    void aBodyThatLiesIsRefused(String type, String hex, String words) {
        assertThatThrownBy(() -> read(type, hex))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining(words);
    }

    @Test
    void aSchemaThatDoublesAtEachLevelIsRefused() {
        String type = "{\"type\":\"record\",\"name\":\"R0\",\"fields\":[]}";
        for (int i = 1; i < 40; i++) {
            type = "{\"type\":\"record\",\"name\":\"R" + i + "\",\"fields\":[{\"name\":\"a\",\"type\":" + type
                    + "},{\"name\":\"b\",\"type\":\"R" + (i - 1) + "\"}]}";
        }
        String doubling = type;
        assertThatThrownBy(() -> read(doubling, ""))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining("past the limit");
        assertThatThrownBy(() -> read("[\"null\"," + doubling + "]", "00")).hasMessageContaining("past the limit");
    }

    @Test
    void aClassNameInASchemaIsJustText() throws IOException {
        String type = "{\"type\":\"string\",\"java-class\":\"java.math.BigDecimal\"}";
        assertThat(((ChangeRecord) read(type, "0231").get(0)).payload().after())
                .isEqualTo(StructuredData.of(Map.of("c", "1")));
        GenericRecord generic = GenericRecords.of(Shop.inFolder(folder))
                .valuesOf(Message.of(Shop.hex("00 00000001 0263 0231")))
                .get(0);
        assertThat(((GenericRecord) generic.get("after")).get("c")).isInstanceOf(CharSequence.class);
    }

    @Test
    void logicalTypesCountWhereThereIsNoConnectName() throws IOException {
        String type = "{\"type\":\"bytes\",\"logicalType\":\"decimal\",\"precision\":6,\"scale\":2}";
        assertThat(((ChangeRecord) read(type, "06 01e23a").get(0)).payload().after())
                .isEqualTo(StructuredData.of(Map.of("c", new BigDecimal("1234.50"))));
    }

    @Test
    void aSnappyBlockRefersFarBackAndIsChecked() throws IOException {
        byte[] noise = new byte[25_000];
        new Random(1).nextBytes(noise);
        ChangeRecord large = Shop.ORDER.withMetadata(
                Metadata.of(Map.of("noise", HexFormat.of().formatHex(noise).repeat(5))));
        GenericRecord record = GenericRecords.of(Settings.none())
                .valuesOf(Shop.write("opencdc-avro", Settings.none(), large))
                .get(0);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
            file.setCodec(CodecFactory.snappyCodec())
                    .create(record.getSchema(), bytes)
                    .append(record);
        }
        byte[] container = bytes.toByteArray();
        assertThat(Shop.read("opencdc-avro", Settings.none(), Message.of(container)))
                .containsExactly(large);
        container[container.length - 17] ^= 1;
        assertThatThrownBy(() -> Shop.read("opencdc-avro", Settings.none(), Message.of(container)))
                .hasMessageContaining("checksum");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "bzip2", "snappy"})
    void avrosContainersAreReadUpToTheLimit(String codec) throws IOException {
        GenericRecord record = GenericRecords.of(Settings.none())
                .valuesOf(Shop.write("opencdc-avro", Settings.none(), Shop.ORDER))
                .get(0);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
            file.setCodec(CodecFactory.fromString(codec)).create(record.getSchema(), bytes);
            for (int i = 0; i < 600; i++) {
                file.append(record);
            }
        }
        Message message = Message.of(bytes.toByteArray());
        assertThat(Shop.read("opencdc-avro", Settings.none(), message))
                .hasSize(600)
                .containsOnly(Shop.ORDER);
        for (String limit : List.of("20000", "100000")) {
            assertThatThrownBy(
                            () -> Shop.read("opencdc-avro", Settings.none().with(Limits.MESSAGE_BYTES, limit), message))
                    .hasMessageContaining(Limits.MESSAGE_BYTES);
        }
    }

    @Test
    void aValueNestedPastTheLimitIsRefused() {
        Object nested = 1L;
        for (int i = 0; i < 300; i++) {
            nested = List.of(nested);
        }
        Message message = Shop.write("opencdc-avro", Settings.none(), Shop.order(nested));
        assertThatThrownBy(() -> Shop.read("opencdc-avro", Settings.none(), message))
                .hasMessageContaining(Limits.DEPTH);
    }

    @ParameterizedTest
    @ValueSource(strings = {DEBEZIUM, "typed-avro"})
    void valuesThatWereNeverDecodedAreNotPassedOffAsTyped(String dialect) {
        Event undecoded =
                Shop.order("B8Y=").withMetadata(Shop.ORDER.metadata().with(MetadataKey.UNDECODED, "debezium"));
        assertThatThrownBy(() -> Shop.write(dialect, Settings.none(), undecoded))
                .hasMessageContainingAll("cannot carry", "SQL");
    }
}
