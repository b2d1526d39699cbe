package dev.opencdc4j.it;

import static dev.opencdc4j.it.KafkaSerdesTest.ORDER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.envelope.Envelopes;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.it.shop.Customers;
import dev.opencdc4j.it.shop.Orders;
import dev.opencdc4j.it.shop.Tables;
import dev.opencdc4j.kafka.CdcSerde;
import dev.opencdc4j.kafka.CdcSerdes;
import dev.opencdc4j.kafka.CdcSerializer;
import dev.opencdc4j.kafka.InvalidEventException;
import dev.opencdc4j.kafka.KafkaMessages;
import dev.opencdc4j.kafka.KafkaReader;
import dev.opencdc4j.kafka.KafkaValidator;
import dev.opencdc4j.kafka.ValidatingSerializer;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.schemas.Violation;
import dev.opencdc4j.typed.RowChange;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KafkaValidationTest {
    private static final KafkaValidator OPENCDC = KafkaValidator.of("opencdc", Tables.CATALOG, Settings.none());
    private static final Orders TOO_DEAR = ORDER.toBuilder()
            .set(Orders.TOTAL, new BigDecimal("45000000000.00"))
            .build();

    @Test
    void aWholeRecordIsCheckedWithItsKey() {
        KafkaValidator validator = KafkaValidator.of("debezium", Tables.CATALOG, Settings.connectorDefaults());
        Message message = Dialects.named("debezium", Settings.none())
                .writer(Tables.CATALOG)
                .write(Orders.TABLE.create(ORDER).record())
                .messages()
                .get(0);
        ProducerRecord<byte[], byte[]> valid = KafkaMessages.toRecord("orders", message);

        assertThat(validator.require(valid)).isSameAs(valid);
        assertThat(validator.validate(new ProducerRecord<>("orders", "{\"id\":8}".getBytes(UTF_8), message.value())))
                .extracting(Violation::rule)
                .containsExactly("key");
    }

    @Test
    void anyOtherSerializerIsWrappedAndEveryViolationIsTold() {
        Serializer<String> serializer = ValidatingSerializer.ofValues(new StringSerializer(), OPENCDC);
        String event = """
                {"position":"cA==","operation":"create","metadata":{"opencdc.collection":"orders"},"key":{"id":7},
                 "payload":{"before":null,"after":{"id":7,"customer_id":"x","status":"lost","total":"1.999","placed_at":null}}}""";

        InvalidEventException refusal = catchThrowableOfType(
                InvalidEventException.class, () -> serializer.serialize("orders", new RecordHeaders(), event));

        assertThat(refusal.violations())
                .extracting(Violation::column)
                .containsExactlyInAnyOrder("customer_id", "status", "total", "placed_at");
        assertThat(refusal)
                .hasMessageContainingAll("topic orders", "customer_id", "status", "total", "placed_at")
                .hasCauseInstanceOf(OpenCdcException.class);
        assertThat(serializer.serialize("orders", new RecordHeaders(), null)).isNull();
    }

    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.KafkaSerdesTest#dialects")
    void fromPropertiesInEveryDialect(String dialect) {
        Map<String, Object> properties = Map.of(
                "opencdc.dialect",
                dialect,
                "opencdc.connector.defaults",
                true,
                "opencdc.key.serializer",
                CdcSerializer.class,
                "opencdc.value.serializer",
                CdcSerializer.class.getName(),
                "opencdc.value.type",
                "change",
                "opencdc.row.class",
                Customers.class);
        Serializer<Customers.Key> keys = new ValidatingSerializer<>();
        Serializer<RowChange<Customers>> values = new ValidatingSerializer<>();
        keys.configure(properties, true);
        values.configure(properties, false);
        Customers ada = new Customers(
                1, "ada@example.com", "Ada", null, false, new BigDecimal("1.00"), null, Instant.EPOCH, null);
        Customers wordy = ada.toBuilder().set(Customers.EMAIL, "a".repeat(256)).build();
        Headers headers = new RecordHeaders();

        assertThat(keys.serialize("customers", headers, new Customers.Key(1))).isNotEmpty();
        assertThat(values.serialize("customers", headers, Customers.TABLE.create(ada)))
                .isNotEmpty();
        assertThatThrownBy(() -> values.serialize("customers", headers, Customers.TABLE.create(wordy)))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageContainingAll("column email", "maxLength");
    }

    @Test
    void aWrappedKeySerializerShowsItsKey() {
        CdcSerdes serdes = CdcSerdes.of("debezium", Tables.CATALOG, Settings.connectorDefaults());
        Serializer<Orders.Key> keys = ValidatingSerializer.ofKeys(
                serdes.key(Orders.TABLE, Orders.Key.class).serializer());
        Serializer<Orders> rows = ValidatingSerializer.ofValues(
                serdes.row(Orders.TABLE).serializer(),
                KafkaValidator.of("debezium", Tables.CATALOG, Settings.connectorDefaults()));
        Headers headers = new RecordHeaders();

        keys.serialize("orders", headers, new Orders.Key(8));
        assertThatThrownBy(() -> rows.serialize("orders", headers, ORDER)).hasMessageContaining("[key]");
        assertThatThrownBy(() -> rows.serialize("orders", headers, TOO_DEAR)).hasMessageContaining("[precision]");
    }

    /** The class path of a consumer that has added only the {@code opencdc-kafka} artifact. */
    @Test
    void withoutTheOptionalArtifactsTheRestWorksAndErrorsNameThem() throws Exception {
        URL[] jars = Stream.of(
                        KafkaReader.class,
                        Event.class,
                        Envelopes.class,
                        Serializer.class,
                        org.slf4j.Logger.class,
                        tools.jackson.core.JsonParser.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            configure(loader, CdcSerde.class, Map.of("opencdc.dialect", "debezium"));

            assertThatThrownBy(() -> configure(loader, CdcSerde.class, Map.of("opencdc.dialect", "debezium-avro")))
                    .rootCause()
                    .hasMessageContaining("dev.opencdc4j:opencdc-avro-bridge");
            assertThatThrownBy(() -> configure(
                            loader,
                            ValidatingSerializer.class,
                            Map.of(
                                    "opencdc.dialect",
                                    "debezium",
                                    "opencdc.value.serializer",
                                    loader.loadClass(StringSerializer.class.getName()))))
                    .rootCause()
                    .hasMessageContaining("dev.opencdc4j:opencdc-schemas");
        }
    }

    private static void configure(ClassLoader loader, Class<?> type, Map<String, ?> properties) throws Exception {
        Class<?> own = loader.loadClass(type.getName());
        own.getMethod("configure", Map.class, boolean.class)
                .invoke(own.getConstructor().newInstance(), properties, false);
    }
}
