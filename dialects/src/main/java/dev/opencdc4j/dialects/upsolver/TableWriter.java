package dev.opencdc4j.dialects.upsolver;

import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connect.Logical;
import dev.opencdc4j.dialects.internal.connect.RowEncoder;
import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.dialects.internal.connectjson.StructWriter;
import dev.opencdc4j.dialects.internal.rows.PartialRows;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.internal.text.Times;
import dev.opencdc4j.model.StructuredData;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one table in Debezium's encodings, as Upsolver shows them. */
final class TableWriter {
    /** The dialect in whose encodings undecoded values are. */
    static final String ENCODINGS = "debezium";

    /** The table as a reader will see it. */
    final TableReader reading;

    private final boolean encodedDecimals;
    private final StructWriter structs;
    // Each remembers its latest struct, and old rows that are sent in part have another.
    private final RowEncoder rows;
    private final RowEncoder partialRows;

    TableWriter(
            TableReader reading,
            Connector connector,
            StructWriter structs,
            boolean undecoded,
            boolean encodedDecimals) {
        this.reading = reading;
        this.structs = structs;
        this.encodedDecimals = encodedDecimals;
        RowEncoder.Target target = new RowEncoder.Target("row", reading.source, reading.table, false, false, undecoded);
        rows = new RowEncoder(connector, target);
        partialRows = new RowEncoder(connector, target);
    }

    /** An unavailable value is a placeholder. */
    void writeNew(JsonOut out, StructuredData row, Losses losses) {
        write(out, rows, row, losses);
    }

    /** An unavailable value is left out, unless the event that was read had {@code invented} one. */
    void writeOld(JsonOut out, StructuredData row, Map<String, @Nullable Object> invented, Json json, Losses losses) {
        if (row.isWhole()) {
            write(out, rows, row, losses);
            return;
        }
        JsonOut sent = invented.isEmpty() ? out : JsonOut.plain(128);
        write(sent, partialRows, PartialRows.sentPart(row), losses);
        if (!invented.isEmpty()) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>(Plain.object(json.parse(sent.toBytes())));
            invented.forEach((name, plain) -> members.put(name, members.getOrDefault(name, plain)));
            out.value(members);
        }
    }

    private void write(JsonOut out, RowEncoder encoder, StructuredData row, Losses losses) {
        WireStruct struct = encoder.structFor(null, row).encodeNew(row, losses);
        List<ConnectSchema.Field> fields = struct.shape().schema().fields();
        @Nullable Object[] values = new Object[struct.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = shown(struct.value(i), fields.get(i).schema().name());
        }
        structs.write(out, struct.shape().of(values));
    }

    /** Upsolver has a whole double without a fraction and any decimal as a number. Debezium 1.4 pads no timestamp. */
    private @Nullable Object shown(@Nullable Object wire, String logicalType) {
        if (wire instanceof Double number && number.equals((double) number.intValue())) {
            return number.longValue();
        } else if (logicalType.isEmpty()) {
            return wire;
        } else if (wire instanceof String text
                && logicalType.equals(Logical.ZONED_TIMESTAMP)
                && text.endsWith("0Z")
                && text.indexOf('.') > 0) {
            return Times.spell(TimeParser.instant(text));
        } else if (!encodedDecimals
                && logicalType.equals(Logical.VARIABLE_SCALE_DECIMAL)
                && wire instanceof Map<?, ?> decimal
                && decimal.get("value") instanceof byte[] unscaled) {
            return new BigDecimal(new BigInteger(unscaled), Plain.int32(decimal.get("scale")));
        }
        return wire;
    }
}
