package dev.opencdc4j.it.fuzz;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What Jazzer calls, in the target's own folder. */
public final class JazzerEntry {
    /** Jazzer keeps those that reach new code, and so starts from more than good inputs. */
    private static final int MUTATED_SEEDS = 3000;

    private static Findings findings;

    private JazzerEntry() {}

    public static void fuzzerInitialize() {
        Path folder = Path.of("").toAbsolutePath();
        Target target = Targets.named(System.getProperty("fuzz.target"), folder.resolve("scratch"));
        findings = new Findings(target, folder.resolve("findings"));
        List<byte[]> seeds = target.seeds();
        Stream.concat(seeds.stream(), new Mutator(seeds, 0).inputs().limit(MUTATED_SEEDS))
                .forEach(seed -> TestFiles.write(folder.resolve("corpus/seed" + Arrays.hashCode(seed)), seed));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        findings.run(input);
    }
}
