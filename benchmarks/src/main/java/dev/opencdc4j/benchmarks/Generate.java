package dev.opencdc4j.benchmarks;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.compiler.specific.SpecificCompiler;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Times whole processes that generate MusicBrainz's tables: ours from the SQL itself, jOOQ's from plain CREATE TABLE
 * statements, since it cannot read the original, and Avro's compiler from a schema for each table.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@SuppressWarnings("NullAway.Init") // JMH calls setUp.
public class Generate {
    /** The property that names the folder of other projects' schemas. */
    static final String PUBLIC_DATA = "public.data";

    private static final List<String> JAR =
            List.of(Processes.JAVA, "-jar", Processes.inCheckout("cli/target/opencdc.jar"));

    private Path sql;
    private Path work;
    private Path out;
    private int tableCount;

    @Setup(Level.Iteration)
    public void setUp() throws IOException {
        sql = Path.of(System.getProperty(PUBLIC_DATA), "ddl", "musicbrainz-pg");
        work = Files.createTempDirectory("generate");
        out = Files.createDirectory(work.resolve("out"));
        Sources.Result sources = Sources.read(List.of(sql), Database.POSTGRESQL);
        List<Table> tables = sources.require(any -> true).tables();
        tableCount = tables.size();
        Files.writeString(work.resolve("tenfold.sql"), tenfold(sources.files()));
        Files.write(
                work.resolve("schemas.jsonl"),
                tables.stream().map(Generate::rowSchema).toList());
        Path plainSql = Files.write(
                work.resolve("plain.sql"),
                tables.stream().map(Generate::createTable).toList());
        Files.writeString(work.resolve("jooq.xml"), jooqConfiguration(plainSql, out));
    }

    /** A run counts only if it wrote a class for most tables; partitions have none of ours. */
    @TearDown(Level.Iteration)
    public void tearDown() throws IOException {
        if (Processes.deleteAll(work) < tableCount * 0.9) {
            throw new IllegalStateException("a generator wrote too few classes");
        }
    }

    @Benchmark
    public void opencdc4j() {
        ours(JAR, sql);
    }

    /** The launcher leaves the optimizing compiler out, which the peers might do too. */
    @Benchmark
    public void oursByItsLauncher() {
        ours(List.of(Processes.LAUNCHER), sql);
    }

    @Benchmark
    public void oursOnTenTimesTheTables() {
        ours(JAR, work.resolve("tenfold.sql"));
    }

    @Benchmark
    public void jooq() {
        peer(
                "/jooq|r2dbc|reactive-streams|/h2/|xml.bind|activation",
                "org.jooq.codegen.GenerationTool",
                work.resolve("jooq.xml"));
    }

    @Benchmark
    public void avroCompiler() {
        peer(
                "avro|fasterxml|velocity|commons|slf4j|benchmarks",
                AvroCompiler.class.getName(),
                work.resolve("schemas.jsonl"),
                out);
    }

    private void ours(List<String> program, Path tables) {
        run(Stream.concat(
                program.stream(),
                Stream.of("generate", "--package", "mb", "--out", out.toString(), tables.toString())));
    }

    private static void run(Stream<String> command) {
        Processes.run(new ProcessBuilder(command.toList()).redirectOutput(Redirect.DISCARD));
    }

    /** A peer gets only its own jars, so that it does not pay for opening the others. */
    private static void peer(String jars, String mainClass, Path... arguments) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry ->
                        Pattern.compile(jars).matcher(entry.replace('\\', '/')).find())
                .collect(Collectors.joining(File.pathSeparator));
        run(Stream.concat(
                Stream.of(Processes.JAVA, "-cp", classPath, mainClass),
                Stream.of(arguments).map(Path::toString)));
    }

    /** The same SQL in each of ten schemas. */
    private static String tenfold(List<Path> files) throws IOException {
        StringBuilder all = new StringBuilder();
        for (int copy = 0; copy < 10; copy++) {
            for (Path file : files) {
                all.append(Files.readString(file).replace("musicbrainz", "musicbrainz" + copy))
                        .append('\n');
            }
        }
        return all.toString();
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

    private static String jooqConfiguration(Path sql, Path out) {
        return """
                <configuration><logging>WARN</logging><generator>
                  <database><name>org.jooq.meta.extensions.ddl.DDLDatabase</name>
                    <properties><property><key>scripts</key><value>%s</value></property></properties></database>
                  <target><packageName>mb</packageName><directory>%s</directory></target>
                </generator></configuration>
                """.formatted(sql, out);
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
