package dev.opencdc4j.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Patch.Action;
import dev.opencdc4j.model.Patch.Step;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PatchTest {
    private static StructuredData row(String json) {
        return StructuredData.of(Plain.object(Json.DEFAULT.parse(json.replace('\'', '"'))));
    }

    private static Step step(Action action, @Nullable Object value, Object... path) {
        return new Step(action, FieldPath.of(path), value);
    }

    private static StructuredData apply(StructuredData row, Step... steps) {
        return new Patch(List.of(steps)).applyTo(row);
    }

    @Test
    void setMakesParentsAndAppendsPastTheEnd() {
        assertThat(apply(
                        row("{'l':[1],'s':'text'}"),
                        step(Action.SET, 2L, "a", "b", 0),
                        step(Action.PUT, 3L, "l", Integer.MAX_VALUE),
                        step(Action.SET, null, "l", 0),
                        step(Action.SET, 4L, "s", "t")))
                .isEqualTo(row("{'a':{'b':[2]},'l':[null,3],'s':{'t':4}}"));
    }

    @Test
    void mergeIsDeepAndReplacesLists() {
        assertThat(apply(
                        row("{'m':{'a':{'x':1},'l':[1,2]}}"),
                        step(Action.MERGE, row("{'a':{'y':2},'l':[3],'n':null}").asMap(), "m")))
                .isEqualTo(row("{'m':{'a':{'x':1,'y':2},'l':[3],'n':null}}"));
        assertThatThrownBy(() -> step(Action.MERGE, 1L, "m")).hasMessageContaining("a map to merge into m");
    }

    @Test
    void deleteMovesElementsUpAndMakesNothing() {
        assertThat(apply(
                        row("{'l':[1,2,3],'a':1,'s':5}"),
                        step(Action.DELETE, null, "l", 0),
                        step(Action.DELETE, null, "l", 0),
                        step(Action.DELETE, null, "l", 9),
                        step(Action.DELETE_EXACT, null, "a"),
                        step(Action.DELETE, null, "no", "such"),
                        step(Action.DELETE, null, "s", "t")))
                .isEqualTo(row("{'l':[3],'s':5}"));
    }

    @Test
    void neitherTheRowNorThePatchIsChanged() {
        StructuredData row = row("{'m':{'l':[1]}}");
        Step first = step(Action.SET, Map.of("x", 1L), "n");
        assertThat(apply(row, first, step(Action.SET, 2L, "n", "y"), step(Action.SET, 2L, "m", "l", 0)))
                .isEqualTo(row("{'m':{'l':[2]},'n':{'x':1,'y':2}}"));
        assertThat(row).isEqualTo(row("{'m':{'l':[1]}}"));
        assertThat(first.value()).isEqualTo(Map.of("x", 1L));
    }

    @Test
    void anUnavailableColumnStaysSoUntilAllOfItIsSet() {
        StructuredData unknown = StructuredData.builder().unavailable("a").build();
        assertThat(apply(unknown, step(Action.SET, 1L, "a", "b"), step(Action.MERGE, Map.of(), "a")))
                .isEqualTo(unknown);
        assertThat(apply(unknown, step(Action.SET, Map.of(), "a"), step(Action.SET, 1L, "a", "b")))
                .isEqualTo(row("{'a':{'b':1}}"));
    }

    @Test
    void aPathIsANameThenNamesAndIndexes() {
        assertThat(FieldPath.of("a", 0, "b")).hasToString("a[0].b");
        assertThat(List.<List<Object>>of(List.of(), List.of(0), List.of("a", -1), List.of("a", 1L)))
                .allSatisfy(segments ->
                        assertThatThrownBy(() -> new FieldPath(segments)).isInstanceOf(OpenCdcException.class));
    }

    @Test
    void valuesKeepTheirTypesThroughJson() {
        List<Object> values = List.of(
                (byte) 1,
                (short) 1,
                1,
                1L,
                1f,
                1d,
                -0d,
                Float.NaN,
                "1",
                true,
                new BigDecimal("1.50"),
                new BigDecimal("1E+3"),
                BigInteger.TEN.pow(30),
                new JsonNumber("1.50"),
                new JsonNumber("9007199254740993"),
                new JsonNumber("9223372036854775808"),
                LocalDate.of(12020, 1, 1),
                LocalTime.NOON,
                Instant.ofEpochMilli(-1),
                Duration.ofMillis(Long.MIN_VALUE),
                Bytes.ofUtf8("x"),
                new UUID(1, 2));
        assertThat(values).allSatisfy(value -> {
            Patch patch = new Patch(List.of(
                    step(Action.SET, value, "a.b", 0, "0"),
                    step(Action.DELETE_EXACT, null, ""),
                    step(Action.PUT, null, "n"),
                    step(Action.MERGE, Map.of("l", Arrays.asList(null, "x", value)), "m")));
            assertThat(PatchJson.read(PatchJson.write(patch), Json.DEFAULT)).isEqualTo(patch);
        });
    }

    @Test
    void jsonThatIsNoPatchIsRefused() {
        assertThat(List.of(
                        "{}",
                        "[1]",
                        "[{'action':'add','path':['a']}]",
                        "[{'action':'set','path':[]}]",
                        "[{'action':'set','path':['a']}]",
                        "[{'action':'set','path':['a'],'value':300,'type':'int8'}]",
                        "[{'action':'delete','path':[" + "'a',".repeat(256) + "'a']}]"))
                .allSatisfy(json -> assertThatThrownBy(() -> PatchJson.read(json.replace('\'', '"'), Json.DEFAULT))
                        .isInstanceOf(OpenCdcException.class));
    }
}
