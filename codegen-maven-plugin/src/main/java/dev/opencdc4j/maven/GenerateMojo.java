package dev.opencdc4j.maven;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.codegen.records.Choices;
import dev.opencdc4j.codegen.records.Generator;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.Database;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javax.inject.Inject;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/** Generates a Java record for each table that SQL files, migration folders or catalog JSON files describe. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class GenerateMojo extends AbstractMojo {
    /** The package of the generated classes. */
    @Parameter(property = "opencdc.packageName", required = true)
    String packageName = "";

    /** SQL files, migration folders and catalog JSON files, applied in order. */
    @Parameter(property = "opencdc.sources", defaultValue = "src/main/opencdc")
    List<File> sources = List.of();

    /** postgresql, mysql or mariadb. It is needed only when the SQL does not show it. */
    @Parameter(property = "opencdc.database")
    @Nullable
    String database;

    /** The only tables to generate, as table or schema.table; * stands for any characters. */
    @Parameter
    List<String> includeTables = List.of();

    /** Tables to leave out. */
    @Parameter
    List<String> excludeTables = List.of();

    /** The only columns to keep, as table.column, of the tables in which one of these matches. */
    @Parameter
    List<String> includeColumns = List.of();

    /** Columns to leave out, as column, table.column or schema.table.column. */
    @Parameter
    List<String> excludeColumns = List.of();

    /** Columns to keep although Debezium does not stream them. */
    @Parameter
    List<String> keepUnstreamed = List.of();

    /** Choices for tables: each has a name, and any of className, schema and shards. */
    @Parameter
    List<TableChoice> tables = List.of();

    /** Choices for columns: each has a name, and any of accessor, javaType and converter. */
    @Parameter
    List<ColumnChoice> columns = List.of();

    /** The Debezium connector's properties or JSON file. Columns that it does not send are left out. */
    @Parameter(property = "opencdc.connector")
    @Nullable
    File connector;

    /** Whether the records are for the tests alone. */
    @Parameter(defaultValue = "false")
    boolean testSources;

    /** The source root to write to. By default target/generated-sources/opencdc, or generated-test-sources. */
    @Parameter
    @Nullable
    File outputDirectory;

    /** Leaves the generated sources as they are. */
    @Parameter(property = "opencdc.skip", defaultValue = "false")
    boolean skip;

    /** The encoding that the compiler reads. Unless it is UTF-8, the sources are ASCII with Unicode escapes. */
    @Parameter(defaultValue = "${project.build.sourceEncoding}")
    @Nullable
    String encoding;

    @Parameter(defaultValue = "${mojoExecution.executionId}", readonly = true)
    String executionId = "default";

    private final MavenProject project;
    private final BuildContext context;

    @Inject
    public GenerateMojo(MavenProject project, BuildContext context) {
        this.project = project;
        this.context = context;
    }

    @Override
    public void execute() throws MojoFailureException {
        Path folder = addSourceRoot();
        if (skip || isParentWithoutSources() || isUntouchedInIde(folder)) {
            return;
        }
        try {
            claimPackage(folder);
            generate(folder);
        } catch (OpenCdcException e) {

            new Markers(context, List.of()).add(e.getMessage(), BuildContext.SEVERITY_ERROR);
            throw new MojoFailureException(System.lineSeparator() + e.getMessage());
        }
    }

    private Path addSourceRoot() {
        String usual = testSources ? "generated-test-sources" : "generated-sources";
        Path folder = outputDirectory != null
                ? outputDirectory.toPath()
                : Path.of(project.getBuild().getDirectory(), usual, "opencdc");
        if (testSources) {
            project.addTestCompileSourceRoot(folder.toString());
        } else {
            project.addCompileSourceRoot(folder.toString());
        }
        return folder;
    }

    /** A parent that declares the execution for its modules runs it too. */
    private boolean isParentWithoutSources() {
        return project.getPackaging().equals("pom") && sources.stream().noneMatch(File::exists);
    }

    private boolean isUntouchedInIde(Path folder) {
        return context.isIncremental()
                && folder.toFile().isDirectory()
                && !context.hasDelta(project.getFile())
                && (connector == null || !context.hasDelta(connector))
                && sources.stream().noneMatch(context::hasDelta);
    }

    /** Each execution writes a class {@code Tables}, so a second one in the same package would replace the first's. */
    private void claimPackage(Path folder) {
        String key = "opencdc:" + folder + ":" + packageName;
        Object owner = Objects.requireNonNullElse(project.getContextValue(key), executionId);
        if (!owner.equals(executionId) && !owner.equals("default-cli") && !executionId.equals("default-cli")) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    "packageName: the execution " + owner + " generates into " + packageName
                            + " too; give each its own package, or list all the sources in one");
        }
        project.setContextValue(key, owner);
    }

    private void generate(Path folder) {
        Sources.Result read = Sources.read(sources.stream().map(File::toPath).toList(), database());
        Markers markers = new Markers(context, read.files());
        Generator generator = Generator.of(read, choices());
        for (String warning : generator.warnings()) {
            getLog().warn(warning);
            markers.add(warning, BuildContext.SEVERITY_WARNING);
        }
        boolean utf8 = encoding != null && encoding.matches("(?i)utf-?8");
        List<Path> changed = (utf8 ? generator : generator.inAscii()).writeTo(folder, executionId);
        if (!changed.isEmpty()) {
            context.refresh(folder.toFile());
        }
        getLog().info(count(generator.tableCount(), "table") + " in " + packageName + ": "
                + (changed.isEmpty() ? "up to date" : count(changed.size(), "file") + " changed"));
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private @Nullable Database database() {
        String name = database;
        return name == null
                ? null
                : Database.named(name)
                        .orElseThrow(() -> new OpenCdcException(
                                Kind.SETTINGS,
                                "database: expected postgresql, mysql or mariadb, found "
                                        + OpenCdcException.excerpt(name)));
    }

    private Choices choices() {
        return new Choices(
                packageName,
                new Choices.Filter(given(includeTables), given(excludeTables)),
                new Choices.Filter(given(includeColumns), given(excludeColumns)),
                given(keepUnstreamed),
                tables.stream().map(TableChoice::toChoice).toList(),
                columns.stream().map(ColumnChoice::toChoice).toList(),
                connectorSettings());
    }

    /** The command takes the word "defaults" in place of a file, so the plugin does too. */
    private Settings connectorSettings() {
        return connector == null || (connector.getName().equals("defaults") && !connector.exists())
                ? Settings.none()
                : Settings.connectorFile(connector.toPath());
    }

    /** Maven makes null of an empty element. As an empty pattern it is reported, and does not mean "all". */
    private static List<String> given(List<String> patterns) {
        return patterns.stream()
                .map(pattern -> Objects.requireNonNullElse(pattern, "").strip())
                .toList();
    }
}
