package dev.opencdc4j.conformance.report;

import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.internal.KitFiles;
import dev.opencdc4j.internal.json.PrettyJson;
import java.util.LinkedHashMap;
import java.util.Map;

/** All of a report, for programs. */
final class JsonReport {
    private JsonReport() {}

    static String of(Report report) {
        Map<String, Object> counts = new LinkedHashMap<>();
        for (Level level : Level.values()) {
            Map<String, Object> row = new LinkedHashMap<>();
            for (Standing standing : Standing.values()) {
                row.put(Tally.word(standing), Tally.count(report, level, standing));
            }
            counts.put(level.name(), row);
        }
        Map<String, Object> rules = new LinkedHashMap<>();
        Tally.byRule(report.results()).keySet().forEach(rule -> rules.put(rule.id(), rule.text()));

        Map<String, Object> json = new LinkedHashMap<>();
        json.put("format", 1L);
        json.put("kit", KitFiles.version());
        json.put("title", report.title());
        json.put("subject", report.subject());
        json.put("level", report.level().name());
        json.put("partial", report.partial());
        json.put("conforms", report.conforms());
        json.put("problems", report.problems());
        json.put("counts", counts);
        json.put("rules", rules);
        json.put(
                "results",
                report.results().stream().map(result -> result(report, result)).toList());
        return PrettyJson.of(json);
    }

    private static Map<String, String> result(Report report, Result result) {
        Map<String, String> json = new LinkedHashMap<>();
        json.put("id", result.id());
        json.put("rule", result.rule().id());
        json.put("level", result.rule().level().name());
        json.put("verdict", Tally.word(result.verdict()));
        json.put("standing", Tally.word(report.standing(result)));
        json.put("reason", report.known().reasonFor(result).orElse(""));
        json.put("message", result.message());
        json.put("path", result.path());
        json.put("expected", result.expected());
        json.put("actual", result.actual());
        json.put("input", result.input());
        json.put("rerun", result.rerun());
        json.values().removeIf(String::isEmpty);
        return json;
    }
}
