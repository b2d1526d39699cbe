package dev.opencdc4j.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bytes;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** OpenCDC JSON against what Conduit's own code wrote, read and answered. */
class ConduitJsonTest {
    private static final Set<String> UNKNOWN_OPERATION = Set.of("zero-record", "op-unknown-7");
    private static final Set<String> NOT_FINITE = Set.of("float-nan", "float32-nan-infinity");
    private static final String EMPTY =
            "{\"position\":\"cA==\",\"operation\":\"create\",\"metadata\":%s,\"key\":null,\"payload\":{\"before\":null,\"after\":%s}}";

    private static String json(ChangeRecord record) {
        return new String(record.toJson(), UTF_8);
    }

    private static ChangeRecord read(Object text) {
        return ChangeRecord.fromJson(ConduitCases.bytes(text));
    }

    private static Stream<DynamicTest> each(String file, Consumer<Map<String, Object>> check) throws IOException {
        return ConduitCases.in(file)
                .map(line -> dynamicTest(
                        line.values().stream()
                                .limit(line.containsKey("id") ? 1 : 2)
                                .toList()
                                .toString(),
                        () -> check.accept(line)));
    }

    @TestFactory
    Stream<DynamicTest> writesWhatConduitWrites() throws IOException {
        return each("encode.jsonl", line -> {
            String id = (String) line.get("id");
            Object json = line.get("json");
            if (UNKNOWN_OPERATION.contains(id)) {
                assertThatThrownBy(() -> read(json)).hasMessageContaining("create, update, delete or snapshot");
            } else if (NOT_FINITE.contains(id)) {
                // Conduit panics, or writes what is not JSON.
                ChangeRecord ours = ChangeRecord.fromJson(
                        ConduitCases.record(line.get("input")).toJson());
                assertThat(((StructuredData) ours.payload().after()).asMap().values())
                        .contains("NaN");
            } else if (id.contains("invalid-utf8")) {
                // The escape that marks a bad byte is read as the character, which is written as itself.
                assertThat(json(read(json))).isEqualTo(((String) json).replace("\\ufffd", "\ufffd"));
            } else {
                assertThat(json(read(json))).isEqualTo(json);
                assertThat(json(ConduitCases.record(line.get("input")))).isEqualTo(json);
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> readsTheFormOf2022() throws IOException {
        return ConduitCases.in("encode.jsonl")
                .filter(line -> ((String) line.get("id")).matches("(op-[cuds]|op-update|order|string-[hau]).*")
                        && !UNKNOWN_OPERATION.contains(line.get("id")))
                .map(line -> dynamicTest((String) line.get("id"), () -> {
                    ChangeRecord today = read(line.get("json"));
                    assertThat(read(line.get("jsonV03")))
                            .isEqualTo(today.withMetadata(today.metadata().with(MetadataKey.VERSION, "v1")));
                }));
    }

    @Test
    void spellsEveryFloatAsConduitDoes() throws IOException {
        assertThat(ConduitCases.in("floats.jsonl")).isNotEmpty().allSatisfy(line -> {
            Object number = ConduitCases.floatOf((String) line.get("type"), (String) line.get("bits"));
            assertThat(StructuredData.of(Map.of("f", number)).bytes().toUtf8())
                    .isEqualTo("{\"f\":" + line.get("json") + "}");
        });
    }

    @TestFactory
    Stream<DynamicTest> readsWhatConduitReadsWithoutItsDefects() throws IOException {
        return each("decode.jsonl", line -> {
            Object input = line.get("input");
            switch ((String) line.get("id")) {
                // Conduit panics.
                case "missing-key" -> assertThat(json(read(input))).isEqualTo(EMPTY.formatted("{}", "{}"));
                case "missing-before" -> assertThat(json(read(input))).isEqualTo(EMPTY.formatted("{}", "{\"a\":1}"));
                case "payload-null" -> assertThat(read(input).payload()).isEqualTo(Change.NONE);
                // Conduit rounds, overflows or replaces.
                case "big-integers", "number-spellings", "number-overflow", "string-lone-surrogate" ->
                    assertThat(json(read(input))).isEqualTo(input);
                case "byte-order-mark" -> assertThat(json(read(input))).isEqualTo(((String) input).substring(1));
                // Conduit takes these, though they have no operation or are not JSON.
                case "all-null",
                        "all-empty",
                        "missing-position-operation-metadata",
                        "op-Operation7",
                        "op-empty",
                        "op-unbalanced" -> assertRefused(input, Kind.MALFORMED);
                case "number-leading-zero", "string-invalid-utf8", "string-bare-newline" ->
                    assertRefused(input, Kind.SYNTAX);
                default -> {
                    if (line.containsKey("reencoded")) {
                        assertThat(json(read(input))).isEqualTo(line.get("reencoded"));
                    } else {
                        assertRefused(input, Kind.MALFORMED, Kind.SYNTAX);
                    }
                }
            }
        });
    }

    private static void assertRefused(Object input, Kind... kinds) {
        assertThat(catchThrowableOfType(OpenCdcException.class, () -> read(input))
                        .kind())
                .isIn(List.of(kinds));
    }

    @TestFactory
    Stream<DynamicTest> getsMetadataAsConduitDoes() throws IOException {
        return each("metadata.jsonl", line -> {
            MetadataKey<?> key = Stream.of(
                            MetadataKey.READ_AT,
                            MetadataKey.PAYLOAD_SCHEMA_VERSION,
                            MetadataKey.FILE_CHUNKED,
                            MetadataKey.COLLECTION)
                    .filter(each -> each.name().equals(line.get("key")))
                    .findFirst()
                    .orElseThrow();
            Metadata metadata = Metadata.of(Map.of(key.name(), (String) line.get("text")));
            String value = (String) line.get("value");
            switch ((String) line.get("outcome")) {
                case "ok" ->
                    assertThat(metadata.get(key).map(String::valueOf))
                            .contains(value.endsWith("Z") ? Instant.parse(value).toString() : value);
                case "not-found" -> assertThat(metadata.get(key)).isEmpty();
                default ->
                    assertThatThrownBy(() -> metadata.get(key))
                            .isInstanceOf(OpenCdcException.class)
                            .hasMessageContaining(key.name());
            }
        });
    }

    @Test
    void findsThePluginUnderTheKeysOfBothEras() {
        Metadata old = Metadata.of(Map.of("conduit.plugin.name", "pg", "conduit.plugin.version", "v0.3.0"));
        assertThat(old.get(MetadataKey.SOURCE_PLUGIN_NAME)).contains("pg");
        assertThat(old.get(MetadataKey.SOURCE_PLUGIN_VERSION)).contains("v0.3.0");
        assertThat(old.get(MetadataKey.DESTINATION_PLUGIN_NAME)).isEmpty();
        assertThat(old.with(MetadataKey.SOURCE_PLUGIN_NAME, "new").get(MetadataKey.SOURCE_PLUGIN_NAME))
                .contains("new");
        assertThat(Metadata.of(Map.of("conduit.source.plugin.name", "pg")).get(MetadataKey.PLUGIN_NAME))
                .contains("pg");
    }

    @Test
    void operationsHaveConduitsTextAndNumbers() {
        assertThat(Operation.values())
                .extracting(operation -> operation.number() + " " + operation)
                .containsExactly("1 create", "2 update", "3 delete", "4 snapshot");
        assertThat(Stream.of("delete", "3", "Operation(3)").map(Operation::parse))
                .containsOnly(Operation.DELETE);
    }

    @Test
    void noPositionIsNotAnEmptyOne() {
        assertThat(Position.NONE).hasToString("<nil>").isNotEqualTo(Position.of(""));
        assertThat(Position.of("lsn:1")).hasToString("lsn:1").isEqualTo(Position.of(Bytes.ofBase64("bHNuOjE=")));
    }

    @Test
    void changesAtOnePlaceInTheLogHaveDifferentPositions() {
        Metadata place = Metadata.builder()
                .table(TableName.of("t"))
                .log(LogPosition.ofLsn(7))
                .build();
        StructuredData one = StructuredData.of(Map.of("id", 1));
        StructuredData two = StructuredData.of(Map.of("id", 2));
        List<ChangeRecord> changes = List.of(
                ChangeRecord.of(Operation.CREATE, place, one, Change.of(null, one)),
                ChangeRecord.of(Operation.CREATE, place, two, Change.of(null, two)),
                ChangeRecord.of(Operation.DELETE, place, one, Change.NONE),
                ChangeRecord.of(Operation.CREATE, place.with(MetadataKey.COLLECTION, "u"), one, Change.of(null, one)),
                ChangeRecord.of(Operation.CREATE, place, null, Change.of(null, one)),
                ChangeRecord.of(Operation.CREATE, place, null, Change.of(null, two)));
        assertThat(changes).extracting(ChangeRecord::position).doesNotHaveDuplicates();
        assertThat(changes)
                .allSatisfy(change -> assertThat(
                                ChangeRecord.fromJson(change.toJson()).position())
                        .isEqualTo(change.position()));
    }

    @Test
    void unavailableColumnsAndPatchesTravelInMetadata() {
        StructuredData part =
                StructuredData.builder().put("id", 1L).unavailable("body").build();
        Patch patch = new Patch(List.of(
                new Patch.Step(Patch.Action.SET, FieldPath.of("a", 0), (short) 5),
                new Patch.Step(Patch.Action.DELETE, FieldPath.of("b"), null)));
        ChangeRecord record = ChangeRecord.of(Operation.UPDATE, Metadata.NONE, part, new Change(part, null, patch));
        assertThat(json(record))
                .contains("\"opencdc4j.unavailable.before\":\"[\\\"body\\\"]\"", "\"before\":{\"id\":1}");
        assertThat(ChangeRecord.fromJson(record.toJson())).isEqualTo(record);
    }
}
