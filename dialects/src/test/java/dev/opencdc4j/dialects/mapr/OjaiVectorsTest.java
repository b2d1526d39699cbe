package dev.opencdc4j.dialects.mapr;

import static dev.opencdc4j.dialects.mapr.Mapr.after;
import static dev.opencdc4j.dialects.mapr.Mapr.failure;
import static dev.opencdc4j.dialects.mapr.Mapr.json;
import static dev.opencdc4j.dialects.mapr.Mapr.read;
import static dev.opencdc4j.dialects.mapr.Mapr.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.FieldPath;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.JsonNumber;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Against what OJAI, MapR's own library, made of values and paths. */
class OjaiVectorsTest {
    /** What OJAI wraps, cuts, completes or reads in the JVM's zone, and spellings that it never writes. */
    private static final String REFUSED =
            "Byte\":(128|255|256)|Short\":(32768|65536)|Int\":(2147483648|4294967297)|\":1\\.9}"
                    + "|1e39|1e-50|1\\.5f|123999|:30\\.123\"}}(?<=T.{15})|date\":(\"2020-02-29\"|2020)}|Day\":(18321|\"2020(-2-9|-02|-060|-W09-6)?\")"
                    + "|time\":\"(10|T10:20:30|1:2:3|10:20:30,5)\"|binary\":(\"AA\"|null|1234)";

    private static List<Map<String, @Nullable Object>> vectors(String file) throws IOException {
        return Files.readAllLines(Path.of(System.getProperty("testdata"), "ojai", file)).stream()
                .map(line -> Plain.object(Json.DEFAULT.parse(line)))
                .toList();
    }

    private static Message inserting(@Nullable Object document) {
        return Message.of(
                ("{\"_id\":\"k1\",\"$opType\":\"$RECORD_INSERT\",\"$$document\":" + document + "}").getBytes(UTF_8));
    }

    @Test
    void valuesAreReadAsOjaiReadsThemOrRefused() throws IOException {
        int compared = 0;
        for (Map<String, @Nullable Object> vector : vectors("values.jsonl")) {
            String input = Plain.string(vector.get("input"));
            // Left out: whole-stream cases, and base64 with a line break, which we read and OJAI does not.
            if (!input.startsWith("{\"v\":") || input.contains("}{") || input.contains("AA\\nEC")) {
                continue;
            }
            if (vector.containsKey("readError")
                    || Pattern.compile(REFUSED).matcher(input).find()) {
                assertThat(failure(() -> read(inserting(input))).kind())
                        .as(input)
                        .isIn(Kind.MALFORMED, Kind.SYNTAX);
                continue;
            }
            ChangeRecord change = read(inserting(input));
            Object value = after(change).get("v");
            if (value instanceof JsonNumber digits) {
                assertThat(input)
                        .as("digits that no double has")
                        .containsAnyOf("9007199254740993", "9223372036854775807", "1e400", "4.9e-324")
                        .contains(digits.text());
            } else {
                assertThat(value)
                        .as(input)
                        .isEqualTo(expected(Plain.object(vector.get("read")).get("v")));
                Message tagged = inserting(vector.get("withTags"));
                assertThat(json(write(read(tagged)).messages().get(0)))
                        .as(input)
                        .isEqualTo(json(tagged));
                compared++;
            }
            assertThat(read(write(change).messages().get(0))).as(input).isEqualTo(change);
        }
        assertThat(compared).isGreaterThan(90);
    }

    private static @Nullable Object expected(@Nullable Object described) {
        Object value = Plain.object(described).get("value");
        String text = String.valueOf(value);
        return switch (Plain.string(Plain.object(described).get("type"))) {
            case "BYTE" -> Byte.valueOf(text);
            case "SHORT" -> Short.valueOf(text);
            case "INT" -> Integer.valueOf(text);
            case "LONG" -> Long.valueOf(text);
            case "FLOAT" -> Float.valueOf(text);
            case "DOUBLE" -> Double.valueOf(text);
            case "DECIMAL" -> new BigDecimal(text);
            case "DATE" -> LocalDate.ofEpochDay(Long.parseLong(text));
            case "TIME" -> LocalTime.ofNanoOfDay(Long.parseLong(text) * 1_000_000);
            case "TIMESTAMP" -> Instant.ofEpochMilli(Long.parseLong(text));
            case "INTERVAL" -> Duration.ofMillis(Long.parseLong(text));
            case "BINARY" -> Bytes.of(HexFormat.of().parseHex(text));
            case "ARRAY" ->
                Plain.array(value).stream()
                        .<@Nullable Object>map(OjaiVectorsTest::expected)
                        .toList();
            case "MAP" ->
                Plain.mapValues(Plain.object(value), (name, member) -> Objects.requireNonNull(expected(member)));
            default -> value;
        };
    }

    @Test
    void pathsAreReadAsOjaiReadsThemButForJunkAndEmptyIndexes() throws IOException {
        Set<String> junk = Set.of("a\nb", "a\\u00", "a\\qb", "a\\", "a`b", "a`b`", "`a`b", "a]", "a[0]b");
        for (Map<String, @Nullable Object> vector : vectors("field-paths.jsonl")) {
            String input = Plain.string(vector.get("input"));
            if (vector.containsKey("error")
                    || junk.contains(input)
                    || Plain.array(vector.get("segments")).contains(-1L)) {
                assertThat(failure(() -> PathSyntax.parse(input, Limits.DEFAULT)))
                        .as(input)
                        .hasMessageContaining("field path");
                continue;
            }
            FieldPath path = new FieldPath(Plain.array(vector.get("segments")).stream()
                    .<Object>map(segment -> segment instanceof Long ? Plain.int32(segment) : Plain.string(segment))
                    .toList());
            assertThat(List.of(
                            input,
                            Plain.string(vector.get("written")),
                            Plain.string(vector.get("writtenQuoted")),
                            PathSyntax.print(path)))
                    .allSatisfy(text ->
                            assertThat(PathSyntax.parse(text, Limits.DEFAULT)).isEqualTo(path));
        }
    }

    @Test
    void anyNameSurvivesItsPath() {
        Random random = new Random(1);
        String marks = "a0 .[]\"`\\/\n\t\1u";
        for (int i = 0; i < 5000; i++) {
            Supplier<String> name = () -> random.ints(random.nextInt(4), 0, marks.length())
                    .mapToObj(at -> marks.substring(at, at + 1))
                    .collect(Collectors.joining());
            FieldPath path = FieldPath.of(name.get(), random.nextBoolean() ? name.get() : 3, name.get());
            assertThat(PathSyntax.parse(PathSyntax.print(path), Limits.DEFAULT)).isEqualTo(path);
        }
    }
}
