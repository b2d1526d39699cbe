package dev.opencdc4j.conformance.connector;

import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.Rule;
import dev.opencdc4j.conformance.Rules;
import dev.opencdc4j.conformance.connector.Driver.Breakdown;
import dev.opencdc4j.conformance.connector.Driver.Received;
import dev.opencdc4j.conformance.stream.ExpectedRows;
import dev.opencdc4j.conformance.stream.StreamCheck;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.typed.Replicas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** One connector's way through one scenario, and the verdict on it. */
final class ScenarioRun<P> {
    private static final Rules RULES = Rules.load();
    private static final Rule RUNS = RULES.get("CONNECTOR-1");
    private static final Rule NO_GAP = RULES.get("CONNECTOR-2");
    private static final Rule MARKS_SNAPSHOT = RULES.get("CONNECTOR-3");
    private static final Rule NO_REPEAT = RULES.get("CONNECTOR-4");
    private static final Rule FINAL_ROWS = RULES.get("STREAM-13");

    private final Scenario scenario;
    private final ConnectorUnderTest<P> connector;
    private final Database database;
    private final Catalog catalog;
    private final Driver<P> driver;
    private final List<Result> results = new ArrayList<>();
    private final Set<String> dropped = new LinkedHashSet<>();
    private final Set<String> repeated = new LinkedHashSet<>();

    ScenarioRun(Scenario scenario, ConnectorUnderTest<P> connector) {
        this.scenario = scenario;
        this.connector = connector;
        database = connector.database();
        List<Table> tables = new ArrayList<>(scenario.catalog(database).tables());
        tables.add(Driver.MARKS.toBuilder().database(database).build());
        catalog = Catalog.of(tables);
        driver = new Driver<>(connector, catalog);
    }

    Report run() {
        try (driver) {
            play();
        } catch (Breakdown e) {
            results.add(Result.error(RUNS.id(), RUNS, String.valueOf(e.getMessage())));
            // Messages that cannot be read may be why none was recognised.
            judge().stream()
                    .filter(result ->
                            result.verdict().isFailure() && !result.rule().equals(FINAL_ROWS))
                    .forEach(results::add);
            return report();
        }
        List<Result> stream = judge();
        results.add(Result.pass(RUNS.id(), RUNS));
        if (!scenario.stops.isEmpty()) {
            // A new snapshot may make up for changes that do not come again.
            dropped.removeAll(namesFrom(0));
            verdict(
                    NO_GAP,
                    rowsAreRight(stream) ? Set.of() : dropped,
                    "the final rows are wrong, and this followed the position but did not come again: ");
        }
        results.addAll(stream);
        return report();
    }

    private void play() {
        boolean snapshots = !connector.limits().contains(Limit.NO_SNAPSHOT);
        driver.reset();
        execute(Scenario.SCHEMA);
        if (snapshots) {
            execute(Scenario.SEED);
            driver.start(null);
        } else {
            driver.start(null);
            execute(Scenario.SEED);
            driver.catchUp();
        }
        int seeded = driver.received().size();
        boolean changes = execute(Scenario.CHANGES);
        driver.catchUp();
        if (snapshots && isOrdered()) {
            checkSnapshotMarks(seeded);
        }
        if (!scenario.stops.isEmpty()) {
            restarts(changes ? seeded : 0);
        }
        if (!isOrdered()) {
            driver.pollUntil(() -> rowsAreRight(judge()));
        }
    }

    private boolean isOrdered() {
        return !connector.limits().contains(Limit.NO_ORDER_ACROSS_TABLES);
    }

    private boolean execute(String file) {
        List<String> statements = scenario.statements(database, file);
        statements.forEach(driver::execute);
        return !statements.isEmpty();
    }

    private void checkSnapshotMarks(int seeded) {
        Set<String> wrong = new LinkedHashSet<>();
        for (int i = 0; i < driver.received().size(); i++) {
            for (ChangeRecord change : driver.received().get(i).changes()) {
                if ((change.operation() == Operation.SNAPSHOT) != (i < seeded)) {
                    wrong.add(change.operation() + " of " + nameOf(change));
                }
            }
        }
        verdict(MARKS_SNAPSHOT, wrong, "this has the wrong operation: ");
    }

    /** Each stop comes after so many changes, counted from the message {@code first}. */
    private void restarts(int first) {
        for (int stop : scenario.stops) {
            if (!isOrdered()) {
                driver.pollUntil(() -> namesFrom(first).size() >= stop);
            }
            int kept = lengthWith(stop, first);
            P position = driver.received().get(kept - 1).delivery().position();
            dropped.addAll(names(driver.stop(kept)));
            Set<String> before = namesFrom(0);
            if (stop == scenario.stops.get(0)) {
                execute(Scenario.OFFLINE);
            }
            driver.start(position);
            namesFrom(kept).stream().filter(before::contains).forEach(repeated::add);
        }
        if (first > 0) {
            verdict(NO_REPEAT, repeated, "this came again after the restart: ");
        }
    }

    /** How many messages it takes to have {@code count} different changes from the message {@code first} on. */
    private int lengthWith(int count, int first) {
        List<Received<P>> received = driver.received();
        Set<String> earlier = names(received.subList(0, first));
        Set<String> names = new HashSet<>();
        int length = first;
        while (length < received.size() && names.size() < count) {
            names.addAll(names(List.of(received.get(length++))));
            names.removeAll(earlier);
        }
        return length;
    }

    private Set<String> namesFrom(int first) {
        return names(driver.received().subList(first, driver.received().size()));
    }

    /** In a scenario that stops, no row changes twice in one way, so these tell its changes apart. */
    private Set<String> names(List<Received<P>> received) {
        return received.stream()
                .flatMap(each -> each.changes().stream())
                .map(change -> nameOf(change) + " "
                        + Objects.requireNonNullElse(change.payload().after(), "deleted"))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static String nameOf(ChangeRecord change) {
        Data key = change.key();
        return Replicas.tableOf(change).name()
                + (key == null ? "" : " " + key.bytes().toUtf8());
    }

    private void verdict(Rule rule, Set<String> wrong, String problem) {
        String more = wrong.size() > 1 ? ", and " + (wrong.size() - 1) + " more" : "";
        results.add(
                wrong.isEmpty()
                        ? Result.pass(rule.id(), rule)
                        : Result.fail(
                                rule.id(), rule, problem + wrong.iterator().next() + more));
    }

    private List<Result> judge() {
        List<Message> capture = driver.received().stream()
                .map(each -> each.delivery().message())
                .toList();
        ExpectedRows expected =
                scenario.expected(database).ignoring(Driver.MARKS.name().name());
        return StreamCheck.judge(capture, connector.dialect(), catalog, connector.settings(), expected)
                .results();
    }

    private static boolean rowsAreRight(List<Result> stream) {
        return stream.stream()
                .noneMatch(result ->
                        result.rule().equals(FINAL_ROWS) && result.verdict().isFailure());
    }

    private Report report() {
        List<Result> named = results.stream()
                .map(each -> new Result(
                        scenario.id() + "/" + each.rule().id(),
                        each.rule(),
                        each.verdict(),
                        each.message(),
                        each.path(),
                        each.expected(),
                        each.actual(),
                        each.input(),
                        each.rerun()))
                .toList();
        return Report.of("connector", scenario.id(), named).withPartial(true);
    }
}
