package dev.opencdc4j.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The contenders of {@link Convert} write the same file. It needs the command's jar, which that profile builds. */
@EnabledIfSystemProperty(named = "benchmarks", matches = "true")
class CommandAgreesTest {
    @Test
    void withTheLibraryOnOneThread(@TempDir Path folder) throws Exception {
        Convert benchmark = new Convert();
        benchmark.events = Workload.EVENTS;
        benchmark.setUp();
        try {
            benchmark.output = Redirect.to(folder.resolve("command").toFile());
            benchmark.opencdc4j();
            benchmark.output = Redirect.to(folder.resolve("library").toFile());
            benchmark.libraryOnOneThread();
        } finally {
            benchmark.tearDown();
        }
        assertThat(Files.readAllLines(folder.resolve("command")))
                .hasSize(Workload.EVENTS)
                .isEqualTo(Files.readAllLines(folder.resolve("library")));
    }
}
