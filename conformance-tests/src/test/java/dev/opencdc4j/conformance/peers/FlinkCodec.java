package dev.opencdc4j.conformance.peers;

import dev.opencdc4j.conformance.codec.Capabilities;
import dev.opencdc4j.conformance.codec.Codec;
import dev.opencdc4j.conformance.codec.Role;
import dev.opencdc4j.conformance.codec.Setup;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.value.Bytes;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.debezium.DebeziumJsonDecodingFormat;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParseException;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Flink's debezium-json format, as a Flink SQL table reads a topic: each column is declared with its own SQL type,
 * timestamps are ISO 8601, and the format's metadata columns tell the table and the place in the log.
 */
final class FlinkCodec implements Codec {
    private static final List<String> METADATA =
            List.of("source.table", "source.schema", "source.database", "source.timestamp", "source.properties");

    @Override
    public Capabilities capabilities() {
        return Capabilities.of(
                        "Flink debezium-json",
                        DebeziumJsonDecodingFormat.class.getPackage().getImplementationVersion())
                .with("debezium", Role.READ)
                .withFeatures(Capabilities.TABLES, Capabilities.SCHEMA_BLOCK);
    }

    @Override
    public List<Event> read(Setup setup, List<Message> messages) throws Exception {
        List<Event> events = new ArrayList<>();
        for (Message message : messages) {
            Map<String, Object> block = FlinkTypes.blockOf(message);
            DataType declared = setup.tables().tables().isEmpty()
                    ? FlinkTypes.ofBlock(block)
                    : FlinkTypes.of(setup.tables().tables().get(0));
            RowType type = (RowType) declared.getLogicalType();
            Data before = null;
            for (RowData row : deserialize(message, declared, block != null)) {
                Data image = image(row, type);
                switch (row.getRowKind()) {
                    case UPDATE_BEFORE -> before = image;
                    case UPDATE_AFTER -> events.add(change(Operation.UPDATE, row, type, before, image));
                    case INSERT -> events.add(change(Operation.CREATE, row, type, null, image));
                    case DELETE -> events.add(change(Operation.DELETE, row, type, image, null));
                }
            }
        }
        return events;
    }

    private static List<RowData> deserialize(Message message, DataType declared, boolean withSchema) throws Exception {
        DebeziumJsonDecodingFormat format = new DebeziumJsonDecodingFormat(withSchema, false, TimestampFormat.ISO_8601);
        format.applyReadableMetadata(METADATA);
        DeserializationSchema<RowData> decoder = format.createRuntimeDecoder(new Context(), declared);
        decoder.open(null);
        List<RowData> rows = new ArrayList<>();
        try {
            decoder.deserialize(message.value(), new ListCollector<>(rows));
        } catch (IOException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new OpenCdcException(
                    cause instanceof JsonParseException ? Kind.SYNTAX : Kind.MALFORMED,
                    cause.getClass().getSimpleName() + ": "
                            + String.valueOf(cause.getMessage()).replaceFirst("(?s)(.{70}).+", "$1..."));
        }
        return rows;
    }

    private static Event change(Operation operation, RowData row, RowType type, Data before, Data after) {
        int first = type.getFieldCount();
        Metadata.Builder metadata = Metadata.builder();
        List<MetadataKey<String>> names = List.of(MetadataKey.COLLECTION, MetadataKey.SCHEMA, MetadataKey.DATABASE);
        for (int i = 0; i < names.size(); i++) {
            metadata.put(
                    names.get(i),
                    row.isNullAt(first + i) ? null : row.getString(first + i).toString());
        }
        metadata.put(
                MetadataKey.CREATED_AT,
                row.isNullAt(first + 3) ? null : row.getTimestamp(first + 3, 3).toInstant());
        if (!row.isNullAt(first + 4)) {
            metadata.log(Sources.log((Map<?, ?>) value(
                    row.getMap(first + 4),
                    DataTypes.MAP(DataTypes.STRING(), DataTypes.STRING()).getLogicalType())));
        }
        return ChangeRecord.of(operation, metadata.build(), null, Change.of(before, after));
    }

    private static Data image(RowData row, RowType type) {
        StructuredData.Builder image = StructuredData.builder();
        for (int i = 0; i < type.getFieldCount(); i++) {
            image.put(
                    type.getFieldNames().get(i),
                    value(RowData.createFieldGetter(type.getTypeAt(i), i).getFieldOrNull(row), type.getTypeAt(i)));
        }
        return image.build();
    }

    private static Object value(Object value, LogicalType type) {
        if (value == null) {
            return null;
        }
        return switch (type.getTypeRoot()) {
            case VARCHAR -> value.toString();
            case VARBINARY -> Bytes.of((byte[]) value);
            case DECIMAL -> ((DecimalData) value).toBigDecimal();
            case DATE -> LocalDate.ofEpochDay((Integer) value);
            case TIME_WITHOUT_TIME_ZONE -> LocalTime.ofNanoOfDay((Integer) value * 1_000_000L);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> ((TimestampData) value).toLocalDateTime();
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> ((TimestampData) value).toInstant();
            case ARRAY -> elements((ArrayData) value, type.getChildren().get(0));
            case MAP -> {
                Iterator<Object> values = elements(
                                ((MapData) value).valueArray(),
                                type.getChildren().get(1))
                        .iterator();
                Map<Object, Object> map = new LinkedHashMap<>();
                elements(((MapData) value).keyArray(), type.getChildren().get(0))
                        .forEach(key -> map.put(key, values.next()));
                yield map;
            }
            default -> value;
        };
    }

    private static List<Object> elements(ArrayData array, LogicalType type) {
        return IntStream.range(0, array.size())
                .mapToObj(i -> value(ArrayData.createElementGetter(type).getElementOrNull(array, i), type))
                .toList();
    }

    /** The format asks its context only for type information, which it passes on unread. */
    @SuppressWarnings("unchecked")
    private static final class Context implements DynamicTableSource.Context {
        @Override
        public <T> TypeInformation<T> createTypeInformation(DataType type) {
            return createTypeInformation(type.getLogicalType());
        }

        @Override
        public <T> TypeInformation<T> createTypeInformation(LogicalType type) {
            return (TypeInformation<T>) TypeInformation.of(RowData.class);
        }

        @Override
        public DynamicTableSource.DataStructureConverter createDataStructureConverter(DataType type) {
            throw new IllegalStateException("not used by the format");
        }
    }
}
