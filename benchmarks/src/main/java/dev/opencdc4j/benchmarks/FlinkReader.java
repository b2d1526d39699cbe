package dev.opencdc4j.benchmarks;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.debezium.DebeziumJsonDeserializationSchema;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.Collector;

/** Flink's debezium-json format. It knows none of Debezium's encodings, so decimals are bytes and times numbers. */
final class FlinkReader {
    private final DebeziumJsonDeserializationSchema format;

    @SuppressWarnings("NullAway") // The format makes no use of its context.
    FlinkReader(Table table, boolean withSchema) throws Exception {
        DataType row =
                DataTypes.ROW(table.columns().stream().map(FlinkReader::field).toList());
        format = new DebeziumJsonDeserializationSchema(
                row, List.of(), TypeInformation.of(RowData.class), withSchema, false, TimestampFormat.ISO_8601);
        format.open(null);
    }

    private static DataTypes.Field field(Column column) {
        ColumnType type = column.type();
        return DataTypes.FIELD(
                column.name(),
                switch (Values.classOf(type).getSimpleName()) {
                    case "Boolean" -> DataTypes.BOOLEAN();
                    case "Short" -> DataTypes.SMALLINT();
                    case "Integer", "LocalDate" -> DataTypes.INT();
                    case "Long", "LocalTime", "LocalDateTime" -> DataTypes.BIGINT();
                    case "Float" -> DataTypes.FLOAT();
                    case "Double" -> DataTypes.DOUBLE();
                    case "BigDecimal", "Bytes" -> DataTypes.BYTES();
                    case "List" -> DataTypes.ARRAY(DataTypes.STRING());
                    default -> DataTypes.STRING();
                });
    }

    void read(byte[] value, Consumer<? super RowData> sink) throws IOException {
        format.deserialize(value, new Collector<>() {
            @Override
            public void collect(RowData row) {
                sink.accept(row);
            }

            @Override
            public void close() {}
        });
    }
}
