package dev.opencdc4j.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.value.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Conduit's records with raw Avro inside, as recorded in {@code testdata/conduit/avro.jsonl}. */
class ConduitAvroTest {
    @TempDir
    Path folder;

    static Stream<Arguments> bodies() throws IOException {
        return Files.readAllLines(Path.of(System.getProperty("testdata"), "conduit", "avro.jsonl")).stream()
                .map(line -> Plain.object(Json.DEFAULT.parse(line)))
                .filter(recorded -> recorded.get("avro") instanceof String)
                .map(recorded -> Arguments.of(
                        recorded.get("id"),
                        recorded.get("schema"),
                        recorded.get("avro"),
                        recorded.get("jsonAfterAvro")));
    }

    private Settings settings() {
        return Shop.inFolder(folder).with("opencdc.avro.framing", "conduit");
    }

    private Message record(String schema, String base64) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("orders.payload")).resolve("2.avsc"), schema);
        return Message.of("""
                {"position":"cA==","operation":"create","metadata":{"opencdc.collection":"orders",
                 "opencdc.payload.schema.subject":"orders.payload","opencdc.payload.schema.version":"2"},
                 "key":"aw==","payload":{"before":null,"after":"%s"}}
                """.formatted(base64).getBytes(UTF_8));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("bodies")
    void eachBodyDecodesToWhatConduitDecodedAndIsWrittenUnderItsSchema(
            String id, String schema, String body, String json) throws IOException {
        Dialect dialect = Dialects.named("opencdc-avro", settings());
        ChangeRecord read =
                (ChangeRecord) dialect.reader().read(record(schema, body)).get(0);
        assertThat(read.key()).isEqualTo(new RawData(Bytes.ofUtf8("k")));
        assertThat(asGoSpellsIt(((StructuredData) read.payload().after()).asMap(), id.equals("fixed")))
                .isEqualTo(Json.DEFAULT.parse(json));

        Message written = dialect.writer().write(read).messages().get(0);
        assertThat(dialect.reader().read(written)).containsExactly(read);
        RawData raw = (RawData) ChangeRecord.fromJson(written.value()).payload().after();
        if (!schema.contains("\"array\"") && !schema.contains("\"map\"")) {
            assertThat(raw.bytes().toBase64()).isEqualTo(body);
        }
    }

    /** Go has a decimal as a reduced fraction, a duration in nanoseconds, and an empty array as null. */
    private static @Nullable Object asGoSpellsIt(@Nullable Object value, boolean fixed) {
        if (value instanceof Map<?, ?> map) {
            return Plain.mapValues(map, (name, member) -> asGoSpellsIt(member, fixed));
        } else if (value instanceof List<?> list) {
            return list.isEmpty() ? null : Plain.mapElements(list, element -> asGoSpellsIt(element, fixed));
        } else if (value instanceof BigDecimal decimal) {
            BigInteger denominator = BigInteger.TEN.pow(decimal.scale());
            BigInteger common = decimal.unscaledValue().gcd(denominator);
            return decimal.unscaledValue().divide(common) + "/" + denominator.divide(common);
        } else if (value instanceof Bytes bytes && fixed) {
            return IntStream.range(0, bytes.size())
                    .mapToObj(i -> (long) bytes.toByteArray()[i])
                    .toList();
        }
        return value instanceof Duration length ? (Object) length.toNanos() : Json.DEFAULT.parse(JsonOut.text(value));
    }

    @Test
    void theCatalogRefinesWhatConduitInferred() throws IOException {
        String schema = """
                {"name":"record","type":"record","fields":[
                 {"name":"placed at","type":{"type":"long","logicalType":"timestamp-micros"}},
                 {"name":"total","type":{"type":"bytes","logicalType":"decimal","precision":31,"scale":10}}]}
                """;
        String body = Base64.getEncoder().encodeToString(Shop.hex("02 0a2e8af7ef00"));
        ChangeRecord read = (ChangeRecord)
                Shop.read("opencdc-avro", settings(), record(schema, body)).get(0);
        assertThat(((StructuredData) read.payload().after()).asMap())
                .isEqualTo(Map.of(
                        "total",
                        new BigDecimal("19.99"),
                        "placed at",
                        LocalDateTime.parse("1970-01-01T00:00:00.000001")));
    }

    @Test
    void writesUnderConduitsSubjectsAndLeavesStructuredWhatAvroCannotHold() {
        Message message = Shop.write("opencdc-avro", settings(), Shop.ORDER);
        ChangeRecord wire = ChangeRecord.fromJson(message.value());
        assertThat(wire.metadata().asMap())
                .containsEntry("opencdc.key.schema.subject", "orders.key")
                .containsEntry("opencdc.payload.schema.subject", "orders.payload")
                .containsEntry("opencdc.payload.schema.version", "1");
        assertThat(wire.payload().after()).isInstanceOf(RawData.class);
        assertThat(Shop.read("opencdc-avro", settings(), message))
                .containsExactly(Shop.ORDER.withMetadata(wire.metadata()));

        ChangeRecord notANumber = Shop.order(Double.NaN);
        Event read = Shop.read("opencdc-avro", settings(), Shop.write("opencdc-avro", settings(), notANumber))
                .get(0);
        assertThat(((ChangeRecord) read).payload()).isEqualTo(notANumber.payload());
    }

    @Test
    void aSubjectWithoutAVersionIsRefused() throws IOException {
        String json = new String(record("\"int\"", "AA==").value(), UTF_8).replace("\"2\"", "\"\"");
        assertThatThrownBy(() -> Shop.read("opencdc-avro", settings(), Message.of(json.getBytes(UTF_8))))
                .hasMessageContaining("opencdc.payload.schema.version");
    }
}
