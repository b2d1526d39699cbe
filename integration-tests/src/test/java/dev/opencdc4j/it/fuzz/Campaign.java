package dev.opencdc4j.it.fuzz;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The long run: Jazzer on one target after another, each in a JVM of its own. */
public final class Campaign {
    /** Tracing comparisons takes most of a run's time, and the seeds have the words that it would find. */
    private static final String TRACING = "runtime.TraceCmpHooks runtime.TraceDivHooks runtime.TraceIndirHooks";

    /** Jazzer's detectors of what we do not use. The one that stops any network connection stays on. */
    private static final String DETECTORS = "BigDecimal ClojureLangHooks Deserialization ExpressionLanguageInjection"
            + " FilePathTraversal LdapInjection NamingContextLookup OsCommandInjection ReflectiveCall RegexInjection"
            + " RegexRoadblocks ScriptEngineInjection SqlInjection TemplateInjection UnsafeSanitizer XPathInjection"
            + " XmlParserSsrfGuidance";

    private Campaign() {}

    /** The arguments are a pattern for the targets' names, the minutes for each, and a folder to work in. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> names = Targets.names().stream()
                .filter(name -> name.matches(arguments[0]))
                .toList();
        if (names.isEmpty()) {
            throw new IllegalArgumentException("the targets are " + Targets.names());
        }
        boolean clean = true;
        for (String name : names) {
            clean &= fuzz(name, Integer.parseInt(arguments[1]), Path.of(arguments[2], name));
        }
        System.exit(clean ? 0 : 1);
    }

    private static boolean fuzz(String name, int minutes, Path folder) throws IOException, InterruptedException {
        Path findings = Files.createDirectories(folder.resolve("findings"));
        TestFiles.find(findings, ".*\\.txt").forEach(earlier -> earlier.toFile().delete());
        Path log = folder.resolve("jazzer.log");
        String hooksOff = Stream.concat(
                        Stream.of(TRACING.split(" ")),
                        Stream.of(DETECTORS.split(" ")).map("sanitizers."::concat))
                .map("com.code_intelligence.jazzer."::concat)
                .collect(joining(File.pathSeparator));
        int exit = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:-OmitStackTraceInFastThrow",
                        "-Dtestdata=" + TestFiles.TESTDATA,
                        "-Dfuzz.target=" + name,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + JazzerEntry.class.getName(),
                        "--instrumentation_includes=dev.opencdc4j.**",
                        "--instrumentation_excludes=dev.opencdc4j.it.**",
                        "--trace=cov",
                        "--disabled_hooks=" + hooksOff,
                        "-max_total_time=" + 60 * minutes,
                        "-max_len=12000",
                        "-timeout=60",
                        "-artifact_prefix=findings/",
                        Files.createDirectories(folder.resolve("corpus")).toString(),
                        findings.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        List<Path> found = TestFiles.find(findings, ".*\\.txt");
        System.out.println(name + ": " + (exit != 0 ? "stopped; see " + log : found.isEmpty() ? "no findings" : found));
        return exit == 0 && found.isEmpty();
    }
}
