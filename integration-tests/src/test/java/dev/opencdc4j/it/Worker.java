package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.kafka.KafkaMessages;
import dev.opencdc4j.kafka.connect.OpenCdcConverter;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.value.Bytes;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.storage.Converter;

/** Calls a pair of converters as a Connect worker's tasks do: key, then value, with the same headers. */
record Worker(Converter keys, Converter values) {
    /** A record as a connector sees it. */
    record Connected(String topic, Map<String, Bytes> headers, SchemaAndValue key, SchemaAndValue value) {
        Struct envelope() {
            return (Struct) value.value();
        }
    }

    static Worker of(Supplier<Converter> converters, Map<String, ?> config) {
        Worker worker = new Worker(converters.get(), converters.get());
        worker.keys.configure(config, true);
        worker.values.configure(config, false);
        return worker;
    }

    static Worker ours(Map<String, ?> config) {
        return of(OpenCdcConverter::new, config);
    }

    static Worker kafkas() {
        return of(JsonConverter::new, Map.of("replace.null.with.default", false));
    }

    /** The structs that Debezium gave to Kafka's converter when a case was recorded. */
    static List<Connected> structsOf(Recording recording) {
        Worker json = kafkas();
        return readable(recording).map(message -> json.sink(recordOf(message))).toList();
    }

    /** The events of those structs, as read from their JSON. */
    static List<Event> eventsOf(Recording recording, Catalog catalog) {
        EventReader reader = Dialects.named("debezium", recording.settings()).reader(catalog);
        return readable(recording)
                .flatMap(message -> reader.read(message).stream())
                .toList();
    }

    /** Kafka's converter reads its own NaN, infinities and -0.0 as zero, and no number of over 1,000 digits. */
    private static Stream<Message> readable(Recording recording) {
        Pattern beyondIt = Pattern.compile("\"(NaN|-?Infinity)\"|-0\\.0\\b|:-?[\\d.]{1000}");
        return recording.messages(Recording.Form.WITH_SCHEMA).stream()
                .filter(message -> message.value() == null
                        || !beyondIt.matcher(new String(message.value(), UTF_8)).find());
    }

    static ConsumerRecord<byte[], byte[]> recordOf(Message message) {
        ConsumerRecord<byte[], byte[]> record =
                new ConsumerRecord<>(message.topic().orElse("topic"), 2, 17, message.key(), message.value());
        message.headers().forEach((name, content) -> record.headers().add(name, content.toByteArray()));
        return record;
    }

    ConsumerRecord<byte[], byte[]> source(Connected record) {
        Headers headers = recordOf(Message.of(null).withHeaders(record.headers)).headers();
        byte[] key = keys.fromConnectData(record.topic, headers, record.key.schema(), record.key.value());
        byte[] value = values.fromConnectData(record.topic, headers, record.value.schema(), record.value.value());
        ConsumerRecord<byte[], byte[]> sent = new ConsumerRecord<>(record.topic, 2, 17, key, value);
        headers.forEach(sent.headers()::add);
        return sent;
    }

    Connected sink(ConsumerRecord<byte[], byte[]> record) {
        SchemaAndValue key = keys.toConnectData(record.topic(), record.headers(), record.key());
        SchemaAndValue value = values.toConnectData(record.topic(), record.headers(), record.value());
        return new Connected(record.topic(), KafkaMessages.of(record).headers(), key, value);
    }
}
