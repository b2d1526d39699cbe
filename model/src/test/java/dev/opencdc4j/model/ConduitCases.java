package dev.opencdc4j.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.JsonNumber;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What Conduit did for given inputs, and the notation of those inputs. */
final class ConduitCases {
    private ConduitCases() {}

    /** Lines end at a line feed only. */
    static Stream<Map<String, Object>> in(String file) throws IOException {
        return Arrays.stream(Files.readString(Path.of(System.getProperty("testdata"), "conduit", file))
                        .split("\n"))
                .map(line -> Plain.object(Json.DEFAULT.parse(line)));
    }

    /** A string, or bytes in hexadecimal where they are not UTF-8. */
    static byte[] bytes(Object text) {
        return text instanceof Map<?, ?> hex
                ? HexFormat.of().parseHex((String) hex.get("hex"))
                : ((String) text).getBytes(UTF_8);
    }

    static ChangeRecord record(Object notation) {
        Map<String, Object> parts = Plain.object(notation);
        Metadata.Builder metadata = Metadata.builder();
        if (parts.get("metadata") != null) {
            pairs(parts.get("metadata"), text -> text).forEach((name, text) -> metadata.put(name, (String) text));
        }
        return new ChangeRecord(
                parts.get("position") == null
                        ? Position.NONE
                        : Position.of(Bytes.ofBase64((String) parts.get("position"))),
                Operation.parse(parts.get("operation").toString()),
                parts.get("metadata") == null ? Metadata.NONE : metadata.build(),
                (Data) value(parts.get("key")),
                Change.of((Data) value(parts.get("before")), (Data) value(parts.get("after"))));
    }

    static Object floatOf(String type, String bits) {
        return type.equals("float32")
                ? (Object) Float.intBitsToFloat(Integer.parseUnsignedInt(bits, 16))
                : (Object) Double.longBitsToDouble(Long.parseUnsignedLong(bits, 16));
    }

    /** Go's values that the model does not have, such as a fraction, become what Go writes for them. */
    private static Object value(Object notation) {
        if (!(notation instanceof Map<?, ?> tagged)) {
            return notation;
        }
        String type = (String) tagged.keySet().iterator().next();
        Object content = tagged.get(type);
        if (content == null) {
            return null;
        }
        String text = content.toString();
        return switch (type) {
            case "raw" -> new RawData(Bytes.ofBase64(text));
            case "structured" -> StructuredData.of(pairs(content, ConduitCases::value));
            case "map" -> pairs(content, ConduitCases::value);
            case "list", "stringList" -> Plain.mapElements(Plain.array(content), ConduitCases::value);
            case "string" -> text;
            case "bytes" -> Bytes.ofBase64(text);
            case "int8" -> Byte.valueOf(text);
            case "int16", "uint8" -> Short.valueOf(text);
            case "int32", "uint16" -> Integer.valueOf(text);
            case "int64", "uint32", "durationNanos" -> Long.valueOf(text);
            case "uint64" -> new BigInteger(text);
            case "float32", "float64" -> floatOf(type, (String) tagged.get("bits"));
            case "number" -> new JsonNumber(text);
            case "time" -> OffsetDateTime.parse(text);
            case "rational" -> text.replaceAll("/1$", "");
            default -> throw new IllegalArgumentException(type);
        };
    }

    private static Map<String, Object> pairs(Object pairs, UnaryOperator<Object> value) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (Object pair : Plain.array(pairs)) {
            map.put(
                    (String) Plain.array(pair).get(0),
                    value.apply(Plain.array(pair).get(1)));
        }
        return map;
    }
}
