package dev.opencdc4j.conformance.report;

import dev.opencdc4j.conformance.Report;

/** The forms of a report. In each, what an implementation said stays text. */
public enum ReportFormat {
    /** For a terminal. */
    TEXT,
    JSON,
    JUNIT_XML,
    /** One page that loads nothing and has no script. */
    HTML;

    public String render(Report report) {
        return switch (this) {
            case TEXT -> TextReport.of(report);
            case JSON -> JsonReport.of(report);
            case JUNIT_XML -> JUnitXmlReport.of(report);
            case HTML -> HtmlReport.of(report);
        };
    }
}
