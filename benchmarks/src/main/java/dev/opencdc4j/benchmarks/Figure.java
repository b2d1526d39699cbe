package dev.opencdc4j.benchmarks;

import java.util.Locale;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;

/**
 * How one contender did.
 *
 * @param work the benchmark's class and parameters
 * @param contender its method
 * @param speed how often it does the work in a second
 * @param text that, and the memory which it allocates, in words
 */
record Figure(String work, String contender, double speed, String text) {
    static final String OURS = "opencdc4j";

    static Figure of(RunResult result) {
        BenchmarkParams params = result.getParams();
        String type = params.getBenchmark().replaceAll(".*\\.(\\w+)\\.\\w+", "$1");
        String work = params.getParamsKeys().stream()
                .map(key -> " " + key + "=" + params.getParam(key))
                .collect(Collectors.joining("", type, ""));
        String contender = result.getPrimaryResult().getLabel();
        double score = result.getPrimaryResult().getScore();
        if (params.getMode() == Mode.SingleShotTime) {
            return new Figure(work, contender, 1 / score, String.format(Locale.ROOT, "%10.2f s", score));
        }
        String text = result.getSecondaryResults().containsKey("bytes")
                ? String.format(Locale.ROOT, "%,10.0f MB/s", secondary(result, "bytes") / 1e6)
                : String.format(
                        Locale.ROOT,
                        "%,10.0f a second %,11.0f bytes each",
                        score,
                        secondary(result, "gc.alloc.rate.norm"));
        return new Figure(work, contender, score, text);
    }

    private static double secondary(RunResult result, String name) {
        return result.getSecondaryResults().containsKey(name)
                ? result.getSecondaryResults().get(name).getScore()
                : Double.NaN;
    }

    boolean isOurs() {
        return contender.equals(OURS);
    }
}
