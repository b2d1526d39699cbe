package dev.opencdc4j.conformance.report;

import dev.opencdc4j.conformance.Report;

/** The terminal's report as a page. */
final class HtmlReport {
    private HtmlReport() {}

    static String of(Report report) {
        return "<!DOCTYPE html>\n<meta charset=\"utf-8\"><pre>" + Tally.markup(TextReport.of(report)) + "</pre>\n";
    }
}
