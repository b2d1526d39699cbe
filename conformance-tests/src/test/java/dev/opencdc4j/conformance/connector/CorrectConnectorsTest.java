package dev.opencdc4j.conformance.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.conformance.KnownFailures;
import dev.opencdc4j.conformance.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.opentest4j.TestAbortedException;

/** Correct connectors of several kinds pass, as named tests. */
class CorrectConnectorsTest {
    abstract static class OnH2 extends TableDiffer implements ConnectorTests<Integer> {
        @Override
        @TestFactory
        public Stream<DynamicTest> scenarios() {
            return ConnectorTests.super
                    .scenarios()
                    .filter(test -> BEYOND_H2.stream().map(Scenario::id).noneMatch(test.getDisplayName()::equals));
        }
    }

    @Nested
    class Exemplary extends OnH2 {
        @Override
        public Level level() {
            return Level.SHOULD;
        }
    }

    @Nested
    class WithoutLogCoordinates extends OnH2 {
        @Override
        boolean hasLog() {
            return false;
        }
    }

    @Nested
    class RepeatingAfterARestart extends OnH2 {
        @Override
        public void start(Integer position) {
            super.start(position == null ? null : Integer.valueOf(position - 4));
        }
    }

    @Test
    void aDeclaredLimitSkipsItsScenariosAndNoOthers() throws Throwable {
        List<String> skipped = new ArrayList<>();
        OnH2 limited = new OnH2() {
            @Override
            public Set<Limit> limits() {
                return Set.of(Limit.NO_SNAPSHOT, Limit.NO_TRUNCATES, Limit.NO_ORDER_ACROSS_TABLES);
            }
        };
        for (DynamicTest test : limited.scenarios().toList()) {
            try {
                test.getExecutable().execute();
            } catch (TestAbortedException e) {
                skipped.add(test.getDisplayName());
            }
        }
        assertThat(skipped).containsExactly("snapshot", "truncate", "resume-in-snapshot", "delete-in-snapshot");
    }

    @Test
    void aKnownFailureMustFail() {
        OnH2 modest = new OnH2() {
            @Override
            public KnownFailures knownFailures() {
                return KnownFailures.parse("snapshot/STREAM-13 # loses rows");
            }
        };
        assertThatThrownBy(modest.scenarios().findFirst().orElseThrow().getExecutable()::execute)
                .hasMessageContaining("snapshot/STREAM-13 is listed as a known failure, but did not fail");
    }
}
