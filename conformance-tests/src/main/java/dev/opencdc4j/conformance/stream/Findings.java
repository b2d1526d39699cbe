package dev.opencdc4j.conformance.stream;

import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.Rule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Which rules were tried, and for each the first findings and a count of all. */
final class Findings {
    static final int MOST_PER_RULE = 20;

    private final Map<StreamRule, Tally> tallies = new EnumMap<>(StreamRule.class);

    private final Map<StreamRule, String> skips = new EnumMap<>(StreamRule.class);

    private static final class Tally {
        final List<Finding> first = new ArrayList<>();
        long count;
    }

    void tried(StreamRule rule) {
        tally(rule);
    }

    /** Says why a part of the capture cannot be held to a rule. */
    void skip(StreamRule rule, String reason) {
        skips.putIfAbsent(rule, reason);
    }

    void add(Finding finding) {
        Tally tally = tally(finding.rule());
        if (tally.count++ < MOST_PER_RULE) {
            tally.first.add(finding);
        }
    }

    void addAll(Findings other) {
        other.tallies.forEach((rule, more) -> {
            more.first.forEach(this::add);
            tally(rule).count += more.count - more.first.size();
        });
    }

    void clear() {
        tallies.clear();
    }

    private Tally tally(StreamRule rule) {
        return tallies.computeIfAbsent(rule, first -> new Tally());
    }

    /** For each rule its failures or a pass, and a skip if it was not tried on all that it covers. */
    List<Result> results() {
        List<Result> results = new ArrayList<>();
        for (StreamRule each : StreamRule.values()) {
            Rule rule = each.rule();
            Tally tally = tallies.get(each);
            if (tally != null) {
                results.addAll(tally.count == 0 ? List.of(Result.pass(rule.id(), rule)) : failures(rule, tally));
            }
            if (tally == null || skips.containsKey(each)) {
                String id = rule.id() + (tally == null ? "" : "/rest");
                results.add(Result.skip(id, rule, skips.getOrDefault(each, each.whyUntried)));
            }
        }
        return results;
    }

    private static List<Result> failures(Rule rule, Tally tally) {
        List<Result> failures = new ArrayList<>();
        for (Finding finding : tally.first) {
            String more = failures.isEmpty() && tally.count > MOST_PER_RULE
                    ? " (one of " + tally.count + " failures of this rule; the first " + MOST_PER_RULE + " are kept)"
                    : "";
            failures.add(Result.fail(rule.id() + "/" + (failures.size() + 1), rule, finding.message() + more)
                    .at(finding.place())
                    .comparing(finding.expected(), finding.actual()));
        }
        return failures;
    }
}
