package dev.opencdc4j.conformance.connector;

import dev.opencdc4j.conformance.KnownFailures;
import dev.opencdc4j.conformance.Level;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.report.ReportFormat;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Gives a test class one JUnit test for each {@link Scenario}.
 *
 * @param <P> the connector's own form of a position
 */
public interface ConnectorTests<P> extends ConnectorUnderTest<P> {
    /** The least binding level whose failures count. */
    default Level level() {
        return Level.MUST;
    }

    /** Rules, or checks such as {@code values/STREAM-13}, that are known to fail. A listed check must fail. */
    default KnownFailures knownFailures() {
        return KnownFailures.NONE;
    }

    /** The scenarios share a database, so they never run side by side. */
    @TestFactory
    @Execution(ExecutionMode.SAME_THREAD)
    default Stream<DynamicTest> scenarios() {
        return Arrays.stream(Scenario.values())
                .map(scenario -> DynamicTest.dynamicTest(scenario.id(), () -> {
                    Set<Limit> against = scenario.ruledOutBy(limits());
                    Assumptions.assumeTrue(against.isEmpty(), "the connector declares " + against);
                    Report report = scenario.run(this).demanding(level()).excusing(knownFailures());
                    Assertions.assertTrue(report.conforms(), () -> "\n" + ReportFormat.TEXT.render(report));
                }));
    }
}
