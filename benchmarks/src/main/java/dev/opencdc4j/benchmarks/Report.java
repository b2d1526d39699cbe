package dev.opencdc4j.benchmarks;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH, whose options it takes, and prints how many times as fast ours is as each peer in the same run. */
public final class Report {
    private static final String OURS = "opencdc4j";

    private Report() {}

    public static void main(String[] args) throws RunnerException, CommandLineOptionException {
        CommandLineOptions given = new CommandLineOptions(args);
        Options options = new OptionsBuilder()
                .parent(given)
                .forks(given.getForkCount().orElse(1))
                .warmupIterations(given.getWarmupIterations().orElse(3))
                .warmupTime(given.getWarmupTime().orElse(TimeValue.seconds(1)))
                .measurementIterations(given.getMeasurementIterations().orElse(3))
                .measurementTime(given.getMeasurementTime().orElse(TimeValue.seconds(1)))
                .verbosity(given.verbosity().orElse(VerboseMode.SILENT))
                .jvmArgsAppend("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC")
                .shouldFailOnError(true)
                .build();
        print(new Runner(options).run());
    }

    private static void print(Collection<RunResult> results) {
        Map<String, Map<String, RunResult>> byWork = new LinkedHashMap<>();
        for (RunResult result : results) {
            byWork.computeIfAbsent(work(result.getParams()), work -> new LinkedHashMap<>())
                    .put(result.getPrimaryResult().getLabel(), result);
        }
        byWork.forEach((work, contenders) -> {
            System.out.println(work);
            RunResult ours = contenders.get(OURS);
            contenders.forEach((name, result) -> {
                String ratio = ours == null || name.equals(OURS)
                        ? ""
                        : String.format(Locale.ROOT, "   ours is %.2f times as fast", score(ours) / score(result));
                System.out.printf(Locale.ROOT, "  %-20s %s%s%n", name, speed(result), ratio);
            });
        });
    }

    private static String work(BenchmarkParams params) {
        String type = params.getBenchmark().replaceAll(".*\\.(\\w+)\\.\\w+", "$1");
        return params.getParamsKeys().stream()
                .map(key -> key + "=" + params.getParam(key))
                .collect(Collectors.joining(" ", type + " ", ""));
    }

    private static String speed(RunResult result) {
        return result.getSecondaryResults().containsKey("bytes")
                ? String.format(
                        Locale.ROOT,
                        "%,10.0f MB/s",
                        result.getSecondaryResults().get("bytes").getScore() / 1e6)
                : String.format(Locale.ROOT, "%,10.0f a second", score(result));
    }

    private static double score(RunResult result) {
        return result.getPrimaryResult().getScore();
    }
}
