package dev.opencdc4j.conformance.peers;

import dev.opencdc4j.conformance.codec.Capabilities;
import dev.opencdc4j.conformance.codec.Codec;
import dev.opencdc4j.conformance.codec.Role;
import dev.opencdc4j.conformance.codec.Setup;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Heartbeat;
import dev.opencdc4j.model.LogicalMessage;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.SchemaChange;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.model.TransactionMarker;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bytes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.utils.AppInfoParser;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.json.JsonConverter;

/**
 * Kafka's JsonConverter under its default settings, as a sink connector uses it. The converter makes the values, and
 * they are passed on as they come. It knows no envelope, so the few lines here that take one apart stand for the sink.
 */
final class JsonConverterCodec implements Codec {
    private static final Map<String, Operation> OPERATIONS =
            Map.of("r", Operation.SNAPSHOT, "c", Operation.CREATE, "u", Operation.UPDATE, "d", Operation.DELETE);

    private final JsonConverter converter = new JsonConverter();

    JsonConverterCodec() {
        converter.configure(Map.of(), false);
    }

    @Override
    public Capabilities capabilities() {
        return Capabilities.of("Kafka JsonConverter", AppInfoParser.getVersion())
                .with("debezium", Role.READ)
                .withFeatures(Capabilities.SCHEMA_BLOCK);
    }

    @Override
    public List<Event> read(Setup setup, List<Message> messages) {
        return messages.stream().map(this::read).toList();
    }

    private Event read(Message message) {
        Map<String, Object> value = convert(message.value());
        if (value == null) {
            return new Tombstone(Metadata.EMPTY, null);
        } else if (value.get("status") instanceof String status) {
            return new TransactionMarker(
                    Metadata.EMPTY,
                    TransactionMarker.Boundary.valueOf(status),
                    (Long) value.get("event_count"),
                    Map.of());
        } else if (value.get("ddl") instanceof String ddl) {
            return new SchemaChange(Metadata.EMPTY, ddl, List.of());
        } else if (value.get("message") instanceof Map<?, ?> logical) {
            return new LogicalMessage(Metadata.EMPTY, (String) logical.get("prefix"), (Bytes) logical.get("content"));
        } else if (value.keySet().equals(Set.of("ts_ms"))) {
            return new Heartbeat(Metadata.EMPTY);
        } else if (!(value.get("op") instanceof String op
                && op.matches("[rcudt]")
                && (op.matches("[dt]") || value.get("after") != null))) {
            throw new OpenCdcException(Kind.MALFORMED, "not a change");
        } else {
            Metadata metadata = metadata(Plain.object(value.get("source")));
            return op.equals("t")
                    ? new Truncate(metadata)
                    : ChangeRecord.of(
                            OPERATIONS.get(op),
                            metadata,
                            null,
                            Change.of(row(value.get("before")), row(value.get("after"))));
        }
    }

    private Map<String, Object> convert(byte[] bytes) {
        try {
            var converted = converter.toConnectData("topic", bytes);
            return converted.value() == null ? null : Plain.object(value(converted.value(), converted.schema()));
        } catch (DataException e) {
            throw new OpenCdcException(
                    e.getCause() instanceof SerializationException ? Kind.SYNTAX : Kind.MALFORMED,
                    String.valueOf(e.getMessage()));
        } catch (NumberFormatException e) {
            throw new OpenCdcException(Kind.MALFORMED, e.toString());
        }
    }

    private static Metadata metadata(Map<String, Object> source) {
        long micros = source.get("ts_us") instanceof Long exact ? exact : 1000 * (Long) source.get("ts_ms");
        return Metadata.builder()
                .table(new TableName(
                        (String) source.get("db"), (String) source.get("schema"), (String) source.get("table")))
                .put(MetadataKey.CREATED_AT, Instant.EPOCH.plus(micros, ChronoUnit.MICROS))
                .log(Sources.log(source))
                .build();
    }

    private static Data row(Object image) {
        return image == null ? null : StructuredData.of(Plain.object(image));
    }

    private static Object value(Object value, Schema schema) {
        if (value instanceof Struct struct) {
            Map<String, Object> members = new LinkedHashMap<>();
            for (Field field : schema.fields()) {
                members.put(field.name(), value(struct.getWithoutDefault(field.name()), field.schema()));
            }
            return members;
        } else if (value instanceof List<?> list) {
            return list.stream()
                    .map(element -> value(element, schema.valueSchema()))
                    .toList();
        } else if (value instanceof java.util.Date date) {
            LocalDateTime time = LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC);
            return schema.name().endsWith("Date")
                    ? time.toLocalDate()
                    : schema.name().endsWith("Time") ? time.toLocalTime() : time;
        }
        return value instanceof byte[] bytes ? Bytes.of(bytes) : value;
    }
}
