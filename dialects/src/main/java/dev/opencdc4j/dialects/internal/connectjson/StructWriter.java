package dev.opencdc4j.dialects.internal.connectjson;

import dev.opencdc4j.dialects.internal.connect.WireStruct;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.ColumnState;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** Writes wire values as Kafka's JsonConverter spells them. It is safe to share between threads. */
public final class StructWriter {
    private final Memo<WireStruct.Shape, byte[][]> names = new Memo<>(16_384);

    public JsonOut write(JsonOut out, WireStruct struct) {
        byte[][] fields = names.get(struct.shape(), StructWriter::prepare);
        out.startObject();
        for (int i = 0; i < fields.length; i++) {
            Object value = struct.value(i);
            if (value != ColumnState.ABSENT) {
                write(out.name(fields[i]), value);
            }
        }
        return out.endObject();
    }

    private static byte[][] prepare(WireStruct.Shape shape) {
        JsonOut style = JsonOut.plain(0);
        return shape.schema().fields().stream()
                .map(field -> style.prepare(field.name()))
                .toArray(byte[][]::new);
    }

    private void write(JsonOut out, @Nullable Object wire) {
        if (wire instanceof String text) {
            out.string(text);
        } else if (wire instanceof Long number) {
            out.number(number);
        } else if (wire == null || wire instanceof Boolean) {
            out.literal(String.valueOf(wire));
        } else if (wire instanceof byte[] bytes) {
            out.base64(bytes);
        } else if (wire instanceof WireStruct struct) {
            write(out, struct);
        } else if (wire instanceof Double number && Double.isFinite(number)) {
            out.literal(NumberOutput.toString(number, true));
        } else if (wire instanceof Float number && Float.isFinite(number)) {
            out.literal(NumberOutput.toString(number, true));
        } else if (wire instanceof BigDecimal number) {
            out.literal(number.toString());
        } else if (wire instanceof List<?> list) {
            out.startArray();
            list.forEach(element -> write(out, element));
            out.endArray();
        } else if (wire instanceof Map<?, ?> map) {
            out.startObject();
            map.forEach((name, member) -> write(out.name(String.valueOf(name)), member));
            out.endObject();
        } else {
            out.value(wire);
        }
    }
}
