package dev.opencdc4j.benchmarks;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.compiler.specific.SpecificCompiler;

/**
 * Times whole processes that generate MusicBrainz's tables: ours from the SQL itself, jOOQ's from plain CREATE TABLE
 * statements, since it cannot read the original, and Avro's compiler from a schema for each table.
 */
public final class GenerateTimes {
    private static final int ROUNDS = 3;
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String OURS = "opencdc4j";
    private static final String TENFOLD = "opencdc4j, ten times the tables";

    /** The command of a run that writes to a folder. */
    private interface Contender {
        List<String> command(Path out) throws IOException;
    }

    private GenerateTimes() {}

    /** Takes the folder of public data, opencdc.jar, and a folder to work in. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path sql = Path.of(args[0], "ddl", "musicbrainz-pg");
        Path work = Files.createTempDirectory(Path.of(args[2]), "generate");
        Sources.Result sources = Sources.read(List.of(sql), Database.POSTGRESQL);
        List<Table> tables = sources.require(any -> true).tables();
        Path tenfold = tenfold(sources.files(), work);
        Path plainSql = Files.write(
                work.resolve("plain.sql"),
                tables.stream().map(GenerateTimes::createTable).toList());
        Path schemas = Files.write(
                work.resolve("schemas.jsonl"),
                tables.stream().map(GenerateTimes::rowSchema).toList());

        List<String> jar = List.of(JAVA, "-jar", args[1]);
        Map<String, Contender> contenders = new LinkedHashMap<>();
        contenders.put(OURS, out -> ours(jar, sql, out));
        contenders.put(
                "jOOQ codegen",
                out -> peer(
                        "/jooq|r2dbc|reactive-streams|/h2/|xml.bind|activation",
                        "org.jooq.codegen.GenerationTool",
                        jooqConfiguration(plainSql, out)));
        contenders.put(
                "avro-compiler",
                out -> peer(
                        "avro|fasterxml|velocity|commons|slf4j|benchmarks",
                        AvroCompiler.class.getName(),
                        schemas,
                        out));
        if (File.separatorChar == '/') {
            String launcher = Path.of(args[1]).resolveSibling("../opencdc").toString();
            contenders.put("opencdc4j, by its launcher", out -> ours(List.of(launcher), sql, out));
        }
        contenders.put(TENFOLD, out -> ours(jar, tenfold, out));

        Map<String, List<Double>> seconds = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (Map.Entry<String, Contender> each : contenders.entrySet()) {
                seconds.computeIfAbsent(each.getKey(), name -> new ArrayList<>())
                        .add(time(each.getValue(), work, tables.size()));
            }
        }
        System.out.printf(Locale.ROOT, "Generating %d tables, median of %d processes%n", tables.size(), ROUNDS);
        double ours = median(Objects.requireNonNull(seconds.get(OURS)));
        seconds.forEach((name, times) -> System.out.printf(
                Locale.ROOT,
                "  %-32s %6.2f s   %5.2f times as long as ours%n",
                name,
                median(times),
                median(times) / ours));
    }

    private static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }

    /** A run counts only if it wrote a class for most tables; partitions have none of ours. */
    private static double time(Contender contender, Path work, int tables) throws IOException, InterruptedException {
        Path out = Files.createTempDirectory(work, "out");
        Path log = work.resolve("log.txt");
        ProcessBuilder process = new ProcessBuilder(contender.command(out))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        long start = System.nanoTime();
        int code = process.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        List<Path> written;
        try (Stream<Path> files = Files.walk(out)) {
            written = files.sorted(Comparator.reverseOrder()).toList();
        }
        if (code != 0 || written.size() < tables * 0.9) {
            throw new IllegalStateException("a generator failed; see " + log);
        }
        for (Path file : written) {
            Files.delete(file);
        }
        return seconds;
    }

    private static List<String> ours(List<String> program, Path sql, Path out) {
        return Stream.concat(
                        program.stream(),
                        Stream.of("generate", "--package", "mb", "--out", out.toString(), sql.toString()))
                .toList();
    }

    /** A peer gets only its own jars, so that it does not pay for opening the others. */
    private static List<String> peer(String jars, String mainClass, Path... arguments) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry ->
                        Pattern.compile(jars).matcher(entry.replace('\\', '/')).find())
                .collect(Collectors.joining(File.pathSeparator));
        return Stream.concat(
                        Stream.of(JAVA, "-cp", classPath, mainClass),
                        Stream.of(arguments).map(Path::toString))
                .toList();
    }

    /** The same SQL in each of ten schemas. */
    private static Path tenfold(List<Path> files, Path work) throws IOException {
        StringBuilder all = new StringBuilder();
        for (int copy = 0; copy < 10; copy++) {
            for (Path file : files) {
                all.append(Files.readString(file).replace("musicbrainz", "musicbrainz" + copy))
                        .append('\n');
            }
        }
        return Files.writeString(work.resolve("tenfold.sql"), all);
    }

    private static String createTable(Table table) {
        Stream<String> columns = table.columns().stream()
                .map(column ->
                        '"' + column.name() + "\" " + plainType(column) + (column.nullable() ? "" : " NOT NULL"));
        Stream<String> key = table.key().isEmpty()
                ? Stream.empty()
                : Stream.of("PRIMARY KEY (\"" + String.join("\", \"", table.key()) + "\")");
        return Stream.concat(columns, key)
                .collect(Collectors.joining(
                        ", ", "CREATE TABLE \"" + table.name().name() + "\" (", ");"));
    }

    private static String plainType(Column column) {
        return column.sqlType()
                        .matches("(smallint|integer|bigint|boolean|uuid|date|time|numeric|character|text)[^\\[]*")
                ? column.sqlType()
                : "text";
    }

    private static String rowSchema(Table table) {
        return AvroSchemas.typedValue(table.toBuilder().schema("mb").build())
                .getField("after")
                .schema()
                .getTypes()
                .get(1)
                .toString();
    }

    private static Path jooqConfiguration(Path sql, Path out) throws IOException {
        return Files.writeString(sql.resolveSibling("jooq.xml"), """
                <configuration><logging>WARN</logging><generator>
                  <database><name>org.jooq.meta.extensions.ddl.DDLDatabase</name>
                    <properties><property><key>scripts</key><value>%s</value></property></properties></database>
                  <target><packageName>mb</packageName><directory>%s</directory></target>
                </generator></configuration>
                """.formatted(sql, out));
    }

    /** Compiles each line of a file as its Maven plugin does each .avsc. */
    public static final class AvroCompiler {
        private AvroCompiler() {}

        public static void main(String[] args) throws IOException {
            for (String schema : Files.readAllLines(Path.of(args[0]))) {
                new SpecificCompiler(new Schema.Parser().parse(schema)).compileToDestination(null, new File(args[1]));
            }
        }
    }
}
