package dev.opencdc4j.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The short run: the same inputs each time, unless {@code -Dseed} or {@code -Dfuzz.inputs} asks for others. */
class SeededFuzzTest {
    @ParameterizedTest
    @MethodSource("dev.opencdc4j.it.fuzz.Targets#names")
    void theOnlyOutcomesAreAResultOrOurOwnException(
            String name, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) {
        Target target = Targets.named(name, folder.resolve("scratch"));
        List<byte[]> seeds = target.seeds();
        Findings findings = new Findings(target, folder);

        new Mutator(seeds, Long.getLong("seed", 1))
                .inputs()
                .limit(Integer.getInteger("fuzz.inputs", 300))
                .forEach(findings::run);

        assertThat(findings.kinds())
                .as("findings, with their inputs in %s", folder)
                .isEmpty();
    }
}
