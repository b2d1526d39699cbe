package dev.opencdc4j.cli;

import dev.opencdc4j.conformance.codec.Cases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which cases of the conformance kit a command takes. */
final class CaseOptions {
    @Option(
            names = "--only",
            paramLabel = "PATTERN",
            description = "A check, case or rule by its id, in which * is any text. Repeatable.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--cases",
            paramLabel = "PATH",
            description = "More rules and cases: a folder with rules/ and cases/, or a jar. Repeatable.")
    List<Path> more = new ArrayList<>();

    Cases load() {
        return Cases.load(more).only(only);
    }
}
