package dev.opencdc4j.cli;

import dev.opencdc4j.conformance.codec.CodecKit;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "codec",
        header = "Tests a reader, writer or validator in any language, over JSON lines.",
        customSynopsis = "opencdc conform codec [OPTIONS] -- COMMAND...",
        footer = {
            "  opencdc conform codec -- python3 adapter.py",
            "  opencdc conform codec --known-failures known.txt --html report.html -- ./adapter",
            "  opencdc conform codec --only 'debezium/*' --level extension -- opencdc conform adapter"
        })
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ConformCodecCommand implements Callable<Integer> {
    private static final double LONGEST_TIMEOUT = 86_400;

    @ParentCommand
    ConformCommand conform;

    @Mixin
    CaseOptions cases;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "The wait for each reply; 10 by default.")
    double timeout = 10;

    @Mixin
    ReportOptions reports;

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The adapter and its arguments.")
    List<String> command;

    @Override
    public Integer call() {
        if (!(timeout >= 0.001 && timeout <= LONGEST_TIMEOUT)) {
            throw new OpenCdcException(Kind.SETTINGS, "--timeout takes seconds from 0.001 to 86400");
        }
        Duration wait = Duration.ofMillis(Math.round(timeout * 1000));
        return reports.run(conform.main.stdio, false, () -> CodecKit.run(cases.load(), command, wait, this::rerun));
    }

    private String rerun(String id) {
        List<String> words =
                new ArrayList<>(List.of("opencdc", "conform", "codec", "--level", "extension", "--only", id));
        cases.more.forEach(path -> words.addAll(List.of("--cases", path.toString())));
        words.add("--");
        words.addAll(command);
        return words.stream().map(ConformCodecCommand::quoted).collect(Collectors.joining(" "));
    }

    /** As a POSIX shell needs it. */
    private static String quoted(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
