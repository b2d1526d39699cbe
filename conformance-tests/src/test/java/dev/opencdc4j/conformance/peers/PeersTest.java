package dev.opencdc4j.conformance.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.conformance.KnownFailures;
import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.Rule;
import dev.opencdc4j.conformance.Rules;
import dev.opencdc4j.conformance.Verdict;
import dev.opencdc4j.conformance.codec.Cases;
import dev.opencdc4j.conformance.codec.Codec;
import dev.opencdc4j.conformance.codec.CodecKit;
import dev.opencdc4j.conformance.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two real readers of Debezium's JSON, each with its list of known failures. -Dpeers.update rewrites lists and table. */
class PeersTest {
    private static final Path ROOT = Path.of(System.getProperty("testdata")).getParent();
    private static final Path PAGE = ROOT.resolve("docs/conformance-peers.md");
    private static final String TABLE = "| Rule | Level |";
    private static final boolean UPDATE = System.getProperty("peers.update") != null;

    @Test
    void eachFailsJustWhatItsListSaysAndThePageHasTheCounts() throws IOException {
        Cases cases = Cases.load();
        List<Report> reports =
                List.of(run(cases, new FlinkCodec(), "flink"), run(cases, new JsonConverterCodec(), "json-converter"));

        StringBuilder table = new StringBuilder(TABLE);
        reports.forEach(report -> table.append(" " + report.subject().replaceFirst(" \\(.*", "") + " |"));
        table.append("\n|---|---|---|---|\n");
        for (Rule rule : Rules.load().all()) {
            List<String> cells =
                    reports.stream().map(report -> counts(report, rule)).toList();
            if (rule.level() != Level.EXTENSION && !String.join("", cells).isEmpty()) {
                table.append("| " + rule.id() + " | " + rule.level() + " | " + String.join(" | ", cells) + " |\n");
            }
        }
        String page = Files.readString(PAGE);
        if (UPDATE) {
            Files.writeString(PAGE, page.substring(0, page.indexOf(TABLE)) + table);
        }
        assertThat(Files.readString(PAGE)).endsWith(table.toString());
    }

    private static Report run(Cases cases, Codec peer, String name) throws IOException {
        Path list = ROOT.resolve("conformance-tests/src/test/peers/" + name + ".known-failures.txt");
        Report report = CodecKit.run(cases, peer).demanding(Level.SHOULD).excusing(KnownFailures.read(list));
        if (UPDATE) {
            report = report.excusing(report.updatedKnownFailures(false));
            Files.writeString(list, report.known().text());
        }
        Files.writeString(ROOT.resolve("conformance-tests/target/" + name + ".html"), ReportFormat.HTML.render(report));
        assertThat(report.conforms()).as(ReportFormat.TEXT.render(report)).isTrue();
        assertThat(report.results())
                .as("an error would be the adapter's")
                .noneMatch(result -> result.verdict() == Verdict.ERROR);
        return report;
    }

    private static String counts(Report report, Rule rule) {
        List<Result> tried = report.results().stream()
                .filter(result -> result.rule().equals(rule) && result.verdict() != Verdict.SKIP)
                .toList();
        return tried.isEmpty()
                ? ""
                : tried.stream()
                                .filter(result -> result.verdict() == Verdict.PASS)
                                .count() + " of " + tried.size();
    }
}
