package dev.opencdc4j.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contenders of {@link Validate} come to the same verdicts. */
class ValidatorsAgreeTest {
    @ParameterizedTest
    @CsvSource({"NARROW, true, true", "NARROW, false, false", "WIDE, false, true"})
    void onEveryEvent(Workload workload, boolean withSchema, boolean valid) {
        Validate benchmark = new Validate();
        benchmark.workload = workload;
        benchmark.withSchema = withSchema;
        benchmark.valid = valid;
        benchmark.setUp();

        assertThat(List.of(benchmark.opencdc4j(), benchmark.networknt(), benchmark.everit()))
                .containsOnly(valid ? 0 : Workload.EVENTS);
    }
}
