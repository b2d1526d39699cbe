package dev.opencdc4j.conformance.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.conformance.KnownFailures;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.Verdict;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Event;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing passes by not trying. */
class CheatersTest {
    private static final Cases CASES = Cases.load();

    private static Report run(String reply) {
        Map<String, Object> hello = Capabilities.of("cheat", "1")
                .with("opencdc", Role.READ, Role.VALIDATE)
                .toJson();
        return CodecKit.run(
                CASES,
                request -> request.equals(CodecKit.HELLO) ? hello : Plain.object(Json.DEFAULT.parse(reply)),
                "cheat",
                id -> "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"unsupported\": \"no\"}",
                "{\"rejected\": \"invalid\"}",
                "{\"rejected\": \"syntax\"}",
                "{\"error\": \"x\"}",
                "{}",
                "{\"events\": []}",
                "{\"events\": 7}",
                "{\"events\": [7]}",
                "{\"events\": [{\"kind\": \"change\", \"after\": {\"map\": 7}, \"metadata\": 7}]}",
                "{\"events\": [], \"rejected\": \"invalid\"}"
            })
    void oneAnswerToEverythingPassesNothingEvenWithEveryFailureListed(String reply) {
        Report report = run(reply);

        assertThat(report.results()).hasSizeGreaterThan(100);
        assertThat(report.results(Standing.PASSED)).isEmpty();
        assertThat(report.excusing(report.updatedKnownFailures(false)).conforms())
                .isFalse();
    }

    @Test
    void aValidatorThatFindsNothingFailsEveryInvalidCase() {
        assertThat(run("{\"violations\": []}").results())
                .filteredOn(result -> result.id().matches(".*/invalid/.*:validate") && result.verdict() != Verdict.SKIP)
                .isNotEmpty()
                .allMatch(result -> result.verdict() == Verdict.FAIL);
    }

    @Test
    void aRefusalMustBeForTheRightReasonAndAtTheRightPlace() {
        Codec vague = new ReferenceCodec() {
            @Override
            public List<Event> read(Setup setup, List<Message> messages) throws IOException {
                try {
                    return super.read(setup, messages);
                } catch (OpenCdcException e) {
                    throw new OpenCdcException(Kind.LIMIT, "too much");
                }
            }

            @Override
            public List<Complaint> validate(Setup setup, List<Message> messages) {
                return super.validate(setup, messages).stream()
                        .map(each -> new Complaint("/key", "odd"))
                        .toList();
            }
        };
        assertThat(CodecKit.run(CASES.only(List.of("opencdc/v1/invalid/composed/unknown-operation")), vague)
                        .results())
                .extracting(Result::message)
                .containsExactly("refuses it for another reason", "finds fault with another place: /key odd");
    }

    @Test
    void declaringNothingDoesNotConform() {
        assertThat(CodecKit.run(CASES, () -> Capabilities.of("shy", "1").with("opencdk", Role.READ))
                        .problems())
                .containsExactly("no case is for a dialect and role that the handshake declares");
    }

    @Test
    void theJUnitTestsFailForAWrongAnswerAndForAStaleEntry() {
        class Subject extends ReferenceCodec implements CodecConformance {
            @Override
            public List<Event> read(Setup setup, List<Message> messages) {
                return List.of();
            }

            @Override
            public Cases cases() {
                return CASES.only(List.of("opencdc/v1/valid/composed/past-a-double"));
            }

            @Override
            public KnownFailures knownFailures() {
                return KnownFailures.parse("opencdc/v1/valid/composed/past-a-double:write");
            }
        }
        List<DynamicNode> nodes = new Subject().conformance().toList();
        DynamicContainer rule = (DynamicContainer) nodes.get(0);
        DynamicTest read = (DynamicTest) rule.getChildren().findFirst().orElseThrow();

        assertThat(rule.getDisplayName()).startsWith("MUST MODEL-1: ");
        assertThatThrownBy(read.getExecutable()::execute)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("reads no event in place of change create");
        assertThatThrownBy(((DynamicTest) nodes.get(1)).getExecutable()::execute)
                .hasMessageContaining(":write is listed as a known failure");
    }
}
