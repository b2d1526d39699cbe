package dev.opencdc4j.conformance.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.conformance.KnownFailures;
import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.Rule;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class ReportFormatTest {
    private static final String HOSTILE = "</pre><script>alert(\"&\")</script>]]>\u001b[2J\u0000\uD800\u202E😀";
    private static final Rule MUST = new Rule("X-1", Level.MUST, HOSTILE, HOSTILE);
    private static final Rule SHOULD = new Rule("X-2", Level.SHOULD, "Be kind.", HOSTILE);
    private static final Report REPORT = Report.of(
                    "codec",
                    HOSTILE,
                    List.of(
                            Result.pass("d/a:read", MUST),
                            Result.fail("d/b\"><script>:read", MUST, HOSTILE)
                                    .at(HOSTILE)
                                    .comparing("decimal 19.90", HOSTILE)
                                    .withInput(HOSTILE)
                                    .withRerun(HOSTILE),
                            Result.error("d/c:read", MUST, "hung"),
                            Result.fail("d/d:read", MUST, "wrong"),
                            Result.fail("d/e:read", SHOULD, "rude").comparing("decimal 19.90", "decimal 19.9"),
                            Result.skip("<script>/f:read", MUST, HOSTILE)))
            .withFaults(List.of(HOSTILE))
            .excusing(KnownFailures.parse("d/d:read # " + HOSTILE));

    @Test
    void theTextHasTheCountsAndNothingThatATerminalObeys() {
        assertThat(ReportFormat.TEXT.render(REPORT).replaceAll(" +", " "))
                .contains(
                        "MUST 1 2 1 0 1", "SHOULD 0 0 0 1 0", "ERROR d/c:read", "does not conform at level MUST", "😀")
                .doesNotContain("\u001b", "\u0000", "\u202E");
    }

    @Test
    void theJsonKeepsWhatWasSaid() {
        Map<String, Object> json = Plain.object(Json.DEFAULT.parse(ReportFormat.JSON.render(REPORT)));

        assertThat(json).containsEntry("conforms", false).containsKey("kit");
        assertThat((String) json.get("subject")).startsWith("</pre><script>alert(\"&\")</script>]]>\u001b[2J\u0000");
        assertThat(Plain.array(json.get("results")))
                .extracting(result -> Plain.object(result).get("standing"))
                .containsExactly("passed", "failed", "failed", "known", "advisory", "skipped");
    }

    @Test
    void theXmlParsesAndItsCountsAddUp() throws Exception {
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(
                        ReportFormat.JUNIT_XML.render(REPORT).getBytes(UTF_8)))
                .getDocumentElement();

        Map.of("testcase", "tests", "failure", "failures", "error", "errors", "skipped", "skipped")
                .forEach((element, count) -> assertThat(suite.getAttribute(count))
                        .isEqualTo("" + suite.getElementsByTagName(element).getLength()));
        assertThat(suite.getAttribute("failures")).isEqualTo("2");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .contains("<script>alert(\"&\")</script>]]>");
    }

    @Test
    void thePageLoadsNothingAndMarksWhatDiffers() {
        assertThat(ReportFormat.HTML.render(REPORT))
                .doesNotContain("<script", "src=", "http:", "https:", "url(", "\u0000")
                .contains(
                        "&lt;script&gt;",
                        "<del>decimal 19.9<mark>0</mark></del><ins>decimal 19.9<mark></mark></ins>",
                        ">1/4</a>",
                        "1 skipped");
    }
}
