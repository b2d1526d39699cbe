package dev.opencdc4j.conformance.codec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The repository's Python scripts. Their tests are skipped where there is no Python. */
final class Python {
    private Python() {}

    static List<String> command(String script, String... arguments) throws InterruptedException {
        try {
            Assumptions.assumeTrue(
                    new ProcessBuilder("python3", "-c", "import sys; sys.exit(sys.version_info < (3, 9))")
                                    .start()
                                    .waitFor()
                            == 0);
        } catch (IOException e) {
            Assumptions.abort("needs python3");
        }
        Path path = Path.of(System.getProperty("testdata")).resolveSibling(script);
        return Stream.concat(Stream.of("python3", "-B", path.toString()), Stream.of(arguments))
                .toList();
    }
}
