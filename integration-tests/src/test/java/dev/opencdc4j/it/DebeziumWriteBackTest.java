package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every recorded message, written back, reads as an equal event and is what Debezium wrote. */
class DebeziumWriteBackTest {
    static Stream<Arguments> cases() {
        return Recording.all().stream()
                .flatMap(recording ->
                        Stream.of(Form.WITH_SCHEMA, Form.WITHOUT_SCHEMA).map(form -> Arguments.of(recording, form)));
    }

    private static Dialect dialect(Recording recording, Form form) {
        return Dialects.named(
                "debezium",
                recording.settings().with("value.converter.schemas.enable", String.valueOf(form == Form.WITH_SCHEMA)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void readsAsAnEqualEvent(Recording recording, Form form) {
        for (Catalog catalog : List.of(recording.catalog(), Catalog.empty())) {
            EventReader reader = dialect(recording, form).reader(catalog);
            EventWriter writer = dialect(recording, form).writer(catalog);
            for (Message message : recording.messages(form)) {
                Event event = reader.read(message).get(0);
                Written written = writer.write(event);
                assertThat(written.losses()).isEmpty();
                assertThat(reader.read(written.messages().get(0))).containsExactly(event);
                if (!(event instanceof Tombstone)) {
                    assertThat(written.messages().get(0).topic()).isEqualTo(message.topic());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void differsOnlyInTheListedSpellings(Recording recording, Form form) {
        EventReader reader = dialect(recording, form).reader(recording.catalog());
        EventWriter writer = dialect(recording, form).writer(recording.catalog());
        List<String> differences = new ArrayList<>();
        for (Message message : recording.messages(form)) {
            Event event = reader.read(message).get(0);
            Message written = writer.write(event).messages().get(0);
            Set<String> unavailable = new HashSet<>();
            if (event instanceof ChangeRecord change) {
                for (Object image : new Object[] {
                    change.payload().before(), change.payload().after()
                }) {
                    unavailable.addAll(image instanceof StructuredData row ? row.unavailable() : List.of());
                }
            }
            compare("", payload(message.value(), form), payload(written.value(), form), unavailable, differences);
            compare("key", payload(message.key(), form), payload(written.key(), form), unavailable, differences);
            assertThat(written.headers().keySet())
                    .as(event.toString())
                    .isSubsetOf(message.headers().keySet());
        }
        assertThat(differences).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.Recording#all")
    void kafkasConverterReadsIt(Recording recording) {
        for (Catalog catalog : List.of(recording.catalog(), Catalog.empty())) {
            EventWriter writer = dialect(recording, Form.WITH_SCHEMA).writer(catalog);
            try (JsonConverter converter = new JsonConverter()) {
                converter.configure(Map.of(), false);
                for (Event event : recording.events(Form.WITH_SCHEMA, catalog)) {
                    for (Message message : writer.write(event).messages()) {
                        for (byte[] bytes : new byte[][] {message.key(), message.value()}) {
                            SchemaAndValue read = converter.toConnectData("topic", bytes);
                            if (bytes != null) {
                                ConnectSchema.validateValue(read.schema(), read.value());
                                assertThat(read.value()).isInstanceOf(Struct.class);
                            }
                        }
                    }
                }
            }
        }
    }

    private static @Nullable Object payload(byte @Nullable [] bytes, Form form) {
        Object json = bytes == null ? null : Json.DEFAULT.parse(bytes);
        return json != null && form == Form.WITH_SCHEMA ? Plain.object(json).get("payload") : json;
    }

    private static void compare(
            String path,
            @Nullable Object recorded,
            @Nullable Object written,
            Set<String> unavailable,
            List<String> differences) {
        String member = path.substring(path.lastIndexOf('/') + 1);
        if (Objects.equals(recorded, written)
                || unavailable.contains(member)
                || isListedSpelling(member, recorded, written)) {
            return;
        }
        if (recorded instanceof Map<?, ?> one && written instanceof Map<?, ?> other) {
            Set<Object> names = new HashSet<>(one.keySet());
            names.addAll(other.keySet());
            for (Object name : names) {
                compare(
                        path + "/" + name,
                        one.containsKey(name) ? one.get(name) : "missing",
                        other.containsKey(name) ? other.get(name) : "missing",
                        unavailable,
                        differences);
            }
        } else if (recorded instanceof List<?> one && written instanceof List<?> other && one.size() == other.size()) {
            for (int i = 0; i < one.size(); i++) {
                compare(path, one.get(i), other.get(i), unavailable, differences);
            }
        } else {
            differences.add(path + ": " + recorded + " became " + written);
        }
    }

    /** The list of docs/debezium.md. */
    private static boolean isListedSpelling(String member, @Nullable Object recorded, @Nullable Object written) {
        if (recorded instanceof String one && written instanceof String other) {
            boolean bitString = member.startsWith("c_bit") || member.startsWith("c_varbit");
            return bitString ? bits(one).equals(bits(other)) : withoutZeros(one).equals(withoutZeros(other));
        } else if (recorded instanceof JsonNumber one && written instanceof JsonNumber other) {
            return (member.startsWith("c_float") || member.equals("c_real"))
                    ? (float) one.toDouble() == (float) other.toDouble()
                    : one.toDouble() == other.toDouble();
        } else if (recorded instanceof Map<?, ?> one
                && written instanceof Map<?, ?> other
                && member.equals("c_timetz")) {
            return !Objects.equals(one.get("offsetSeconds"), 0L) && Objects.equals(other.get("offsetSeconds"), 0L);
        }
        if (member.equals("c_negative_scale") && recorded instanceof JsonNumber number) {
            return number.toBigDecimal().compareTo(new BigDecimal(String.valueOf(written))) == 0;
        } else if (member.equals("snapshot")) {
            return recorded == null && "false".equals(written);
        }
        boolean inventedKey = member.equals("id") && Objects.equals(recorded, 0L);
        return inventedKey || (recorded instanceof Boolean flag && Objects.equals(written, flag ? 1L : 0L));
    }

    private static String withoutZeros(String text) {
        return text.replaceAll("(\\.\\d*?)0*(Z?)$", "$1$2").replaceAll("\\.(Z?)$", "$1");
    }

    private static BitSet bits(String base64) {
        return BitSet.valueOf(Base64.getDecoder().decode(base64));
    }
}
