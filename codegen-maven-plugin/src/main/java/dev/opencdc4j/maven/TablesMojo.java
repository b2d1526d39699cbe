package dev.opencdc4j.maven;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.codegen.internal.records.Choices;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.Database;
import java.io.File;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The parameters that say what the tables are, and which records they get. */
public abstract class TablesMojo extends AbstractMojo {
    /** SQL files, migration folders, catalog JSON files, and Debezium's .avsc files and captured events, applied in order. */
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

    /** The Debezium connector's properties or JSON file, or "defaults". Columns that it does not send are left out. */
    @Parameter(property = "opencdc.connector")
    @Nullable
    File connector;

    /** Does nothing, and leaves generated files as they are. */
    @Parameter(property = "opencdc.skip", defaultValue = "false")
    boolean skip;

    final MavenProject project;

    TablesMojo(MavenProject project) {
        this.project = project;
    }

    /** A parent that declares the execution for its modules runs it too. */
    boolean isParentWithoutSources() {
        return project.getPackaging().equals("pom") && sources.stream().noneMatch(File::exists);
    }

    Sources.Result read() {
        return Sources.read(sources.stream().map(File::toPath).toList(), database());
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

    Choices choices(String packageName) {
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
        if (connector == null) {
            return Settings.none();
        }
        return connector.getName().equals("defaults") && !connector.exists()
                ? Settings.connectorDefaults()
                : Settings.connectorFile(connector.toPath());
    }

    /** Maven makes null of an empty element. As an empty pattern it is reported, and does not mean "all". */
    static List<String> given(List<String> patterns) {
        return patterns.stream()
                .map(pattern -> Objects.requireNonNullElse(pattern, "").strip())
                .toList();
    }
}
