package dev.opencdc4j.it;

import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.stream.ExpectedRows;
import dev.opencdc4j.conformance.stream.MessageCheck;
import dev.opencdc4j.conformance.stream.MessageCheck.Checked;
import dev.opencdc4j.conformance.stream.StreamCheck;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Catalog;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds variants of one recording to the stream rules. A message that they share is read once. */
final class Judge {
    private final Catalog catalog;
    private final Settings settings;
    private final ExpectedRows truth;
    private final MessageCheck messages;
    private final IdentityHashMap<Message, Checked> checked = new IdentityHashMap<>();

    Judge(Recording recording) {
        this(recording, "debezium", recording.catalog(), recording.settings());
    }

    Judge(Recording recording, String dialect, Catalog catalog, Settings settings) {
        this.catalog = catalog;
        this.settings = settings;
        truth = ExpectedRows.read(recording.file("truth"));
        messages = new MessageCheck(dialect, catalog, settings);
    }

    Report withTruth(List<Message> capture) {
        return report(capture, truth);
    }

    Report alone(List<Message> capture) {
        return report(capture, null);
    }

    private Report report(List<Message> capture, ExpectedRows expected) {
        StreamCheck stream = new StreamCheck(catalog, settings, expected);
        for (int i = 0; i < capture.size(); i++) {
            int line = i + 1;
            stream.add(checked.computeIfAbsent(capture.get(i), messages::check), () -> "line " + line);
        }
        return stream.report("capture");
    }

    /** Each failure that counts, in words. */
    static List<String> failures(Report report) {
        return report.results(Standing.FAILED).stream()
                .map(result -> result.rule().id() + " " + result.path() + ": " + result.message() + " "
                        + result.expected() + " / " + result.actual())
                .toList();
    }

    static Set<String> broken(Report report) {
        return report.results(Standing.FAILED).stream()
                .map(result -> result.rule().id())
                .collect(Collectors.toSet());
    }
}
