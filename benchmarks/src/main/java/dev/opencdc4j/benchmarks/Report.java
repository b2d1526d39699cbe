package dev.opencdc4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs JMH, whose options it takes, class by class, and prints how many times as fast ours is as each peer in the same
 * run. At the end it lists the {@link Target}s, and draws them in the file that the property {@code chart} names.
 */
public final class Report {
    private Report() {}

    public static void main(String[] args) throws RunnerException, CommandLineOptionException, IOException {
        CommandLineOptions given = new CommandLineOptions(args);
        Map<String, List<Figure>> all = new LinkedHashMap<>();
        for (BenchmarkListEntry type : classes(given)) {
            Map<String, List<Figure>> byWork = run(type, given).stream()
                    .map(Figure::of)
                    .collect(Collectors.groupingBy(Figure::work, TreeMap::new, Collectors.toList()));
            byWork.forEach(Report::print);
            all.putAll(byWork);
        }
        Map<Target, List<Double>> ratios = new LinkedHashMap<>();
        Target.ALL.forEach(target -> ratios.put(target, target.measured(all)));
        ratios.values().removeIf(List::isEmpty);
        ratios.forEach(Report::print);
        String chart = System.getProperty("chart");
        if (chart != null) {
            Files.writeString(Path.of(chart), Chart.svg(ratios));
        }
    }

    /** One benchmark of each class that the options pick. */
    private static Collection<BenchmarkListEntry> classes(CommandLineOptions given) {
        Map<String, BenchmarkListEntry> classes = new TreeMap<>();
        BenchmarkList.defaultList()
                .find(
                        OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
                        given.getIncludes(),
                        given.getExcludes())
                .forEach(entry -> classes.putIfAbsent(entry.getUserClassQName(), entry));
        if (System.getProperty(Generate.PUBLIC_DATA, "").isEmpty()
                && classes.remove(Generate.class.getName()) != null) {
            System.out.println("Generate is left out; it needs -D" + Generate.PUBLIC_DATA);
        }
        return classes.values();
    }

    /** A single shot is a whole process, which needs no warm-up and whose memory JMH does not see. */
    private static Collection<RunResult> run(BenchmarkListEntry type, CommandLineOptions given) throws RunnerException {
        boolean process = type.getMode() == Mode.SingleShotTime;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(given)
                .exclude("^(?!" + Pattern.quote(type.getUserClassQName() + ".") + ")")
                .forks(given.getForkCount().orElse(1))
                .warmupIterations(given.getWarmupIterations().orElse(process ? 0 : 3))
                .warmupTime(given.getWarmupTime().orElse(TimeValue.seconds(1)))
                .measurementIterations(given.getMeasurementIterations().orElse(process ? 3 : 2))
                .measurementTime(given.getMeasurementTime().orElse(TimeValue.seconds(1)))
                .verbosity(given.verbosity().orElse(VerboseMode.SILENT))
                .jvmArgsAppend("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC")
                .shouldFailOnError(true);
        return new Runner((process ? options : options.addProfiler(GCProfiler.class)).build()).run();
    }

    private static void print(String work, List<Figure> figures) {
        System.out.println(work);
        for (Figure figure : figures) {
            String ratio = figures.stream()
                    .filter(ours -> ours.isOurs() && !figure.isOurs())
                    .map(ours ->
                            String.format(Locale.ROOT, "   ours is %.2f times as fast", ours.speed() / figure.speed()))
                    .collect(Collectors.joining());
            System.out.printf(Locale.ROOT, "  %-20s %s%s%n", figure.contender(), figure.text(), ratio);
        }
    }

    private static void print(Target target, List<Double> ratios) {
        System.out.printf(
                Locale.ROOT,
                "%-6s %s: %s, for a target of %s%n",
                ratios.stream().allMatch(ratio -> ratio >= target.ratio()) ? "met" : "missed",
                target.label(),
                ratios.stream()
                        .map(ratio -> String.format(Locale.ROOT, "%.2f", ratio))
                        .collect(Collectors.joining(" / ")),
                target.ratio());
    }
}
