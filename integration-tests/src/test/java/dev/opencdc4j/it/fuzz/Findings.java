package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Runs a target and goes on past its findings. Of each kind it keeps the shortest input, beside the stack trace. */
final class Findings {
    private final Target target;
    private final Path folder;
    private final Map<String, Integer> shortest = new TreeMap<>();

    Findings(Target target, Path folder) {
        this.target = target;
        this.folder = folder;
    }

    void run(byte[] input) {
        try {
            target.run(input);
        } catch (RuntimeException | AssertionError | VirtualMachineError finding) {
            keep(input, finding);
        }
    }

    Set<String> kinds() {
        return shortest.keySet();
    }

    private void keep(byte[] input, Throwable finding) {
        String kind = kindOf(finding);
        if (input.length < shortest.getOrDefault(kind, Integer.MAX_VALUE)) {
            shortest.put(kind, input.length);
            StringWriter trace = new StringWriter();
            finding.printStackTrace(new PrintWriter(trace));
            String name = Integer.toHexString(kind.hashCode());
            TestFiles.write(folder.resolve(name + ".input"), input);
            TestFiles.write(folder.resolve(name + ".txt"), trace.toString().getBytes(UTF_8));
        }
    }

    private static String kindOf(Throwable finding) {
        if (finding instanceof AssertionError) {
            return finding.getMessage().lines().findFirst().orElseThrow();
        }
        return finding.getClass().getSimpleName() + " in "
                + Arrays.stream(finding.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.opencdc4j."))
                        .limit(2)
                        .toList();
    }
}
