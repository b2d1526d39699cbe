package dev.opencdc4j.benchmarks;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.Values;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.canal.CanalJsonDeserializationSchema;
import org.apache.flink.formats.json.debezium.DebeziumJsonDeserializationSchema;
import org.apache.flink.formats.json.maxwell.MaxwellJsonDeserializationSchema;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.Collector;

/** One of Flink's changelog formats, on the rows of one table. */
final class FlinkReader {
    private final DeserializationSchema<RowData> format;

    /** debezium-json knows none of Debezium's encodings, so decimals are bytes and times numbers. */
    FlinkReader(Table table, boolean withSchema) throws Exception {
        this(new DebeziumJsonDeserializationSchema(
                DataTypes.ROW(table.columns().stream().map(FlinkReader::field).toList()),
                List.of(),
                TypeInformation.of(RowData.class),
                withSchema,
                false,
                TimestampFormat.ISO_8601));
    }

    @SuppressWarnings("NullAway") // The format makes no use of its context.
    private FlinkReader(DeserializationSchema<RowData> format) throws Exception {
        this.format = format;
        format.open(null);
    }

    /** maxwell-json or canal-json. */
    static FlinkReader ofBinlog(String dialect, Table table) throws Exception {
        boolean canal = dialect.equals("canal");
        DataType row = DataTypes.ROW(table.columns().stream()
                .map(column -> printedField(column, canal))
                .toList());
        TypeInformation<RowData> rows = TypeInformation.of(RowData.class);
        return new FlinkReader(
                canal
                        ? CanalJsonDeserializationSchema.builder(row, List.of(), rows)
                                .setTimestampFormat(TimestampFormat.SQL)
                                .build()
                        : new MaxwellJsonDeserializationSchema(row, List.of(), rows, false, TimestampFormat.SQL));
    }

    /** Canal's booleans are 0 and 1, and Flink can decode neither its bytes nor its arrays. */
    private static DataTypes.Field printedField(Column column, boolean canal) {
        if (column.type() instanceof ColumnType.Decimal decimal
                && decimal.precision() != null
                && decimal.scale() != null) {
            return DataTypes.FIELD(column.name(), DataTypes.DECIMAL(decimal.precision(), decimal.scale()));
        }
        return DataTypes.FIELD(
                column.name(),
                switch (Values.classOf(column.type()).getSimpleName()) {
                    case "LocalDate" -> DataTypes.DATE();
                    case "LocalTime" -> DataTypes.TIME(3);
                    case "LocalDateTime", "Instant" -> DataTypes.TIMESTAMP(6);
                    case "Boolean" -> canal ? DataTypes.TINYINT() : DataTypes.BOOLEAN();
                    case "Bytes", "List" ->
                        canal ? DataTypes.STRING() : field(column).getDataType();
                    default -> field(column).getDataType();
                });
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
