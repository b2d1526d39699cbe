package dev.opencdc4j.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/** What an IDE sees of the plugin. The projects in {@code src/it} cover the command line. */
class GenerateMojoTest {
    private static final class Ide extends DefaultBuildContext {
        final List<String> markers = new ArrayList<>();
        final List<File> changed = new ArrayList<>();
        int refreshes;

        @Override
        public boolean isIncremental() {
            return true;
        }

        @Override
        public boolean hasDelta(File file) {
            return changed.contains(file);
        }

        @Override
        public void refresh(File file) {
            refreshes++;
        }

        @Override
        public void addMessage(File file, int line, int column, String message, int severity, Throwable cause) {
            markers.add(file.getName() + ":" + line);
        }

        @Override
        public void removeMessages(File file) {
            markers.removeIf(marker -> marker.startsWith(file.getName()));
        }
    }

    @TempDir
    Path folder;

    private final Ide ide = new Ide();
    private final MavenProject project = new MavenProject();
    private Path schema;
    private Path output;

    @BeforeEach
    void layOut() throws IOException {
        project.getBuild().setDirectory(folder.resolve("target").toString());
        output = folder.resolve("target/generated-sources/opencdc");
        schema = Files.writeString(folder.resolve("schema.sql"), "CREATE TABLE orders (\"gr\u00f6\u00dfe\" serial);");
    }

    private GenerateMojo mojo() {
        GenerateMojo mojo = new GenerateMojo(project, ide);
        mojo.packageName = "shop";
        mojo.database = "postgresql";
        mojo.sources = List.of(schema.toFile());
        return mojo;
    }

    @Test
    void theIdeIsToldOnlyOfRealChanges() throws Exception {
        mojo().execute();
        ide.changed.add(schema.toFile());
        mojo().execute();
        assertThat(ide.refreshes).isOne();

        ide.changed.clear();
        Files.writeString(schema, "CREATE TABLE carts (id serial);");
        mojo().execute();
        assertThat(output.resolve("shop/Carts.java")).doesNotExist();
        ide.changed.add(schema.toFile());
        mojo().execute();
        assertThat(output.resolve("shop/Carts.java")).exists();
    }

    @Test
    void aMistakeIsMarkedUntilItIsMended() throws Exception {
        Files.writeString(schema, "CREATE TABLE a (id serial);\nCREATE TABLE b AS SELECT * FROM a;");
        assertThatThrownBy(mojo()::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasNoCause();
        assertThat(ide.markers).containsExactly("schema.sql:2");

        Files.writeString(schema, "CREATE TABLE a (id serial);");
        mojo().execute();
        assertThat(ide.markers).isEmpty();
    }

    @Test
    void theSourceRootIsAddedEvenWhenNothingIsGenerated() throws Exception {
        GenerateMojo mojo = mojo();
        mojo.skip = true;
        mojo.execute();
        assertThat(project.getCompileSourceRoots()).containsExactly(output.toString());
        assertThat(output).doesNotExist();
    }

    @Test
    void sourcesAreAsciiUnlessTheCompilerReadsUtf8() throws Exception {
        ide.changed.add(schema.toFile());
        GenerateMojo mojo = mojo();
        mojo.execute();
        assertThat(Files.readString(output.resolve("shop/Orders.java"))).contains("int gr\\u00f6\\u00dfe");
        mojo.encoding = "UTF-8";
        mojo.execute();
        assertThat(Files.readString(output.resolve("shop/Orders.java"))).contains("int gr\u00f6\u00dfe");
    }

    @Test
    void twoExecutionsCannotShareAPackage() throws Exception {
        ide.changed.add(schema.toFile());
        mojo().execute();
        GenerateMojo second = mojo();
        second.executionId = "second";
        assertThatThrownBy(second::execute).hasMessageContaining("give each its own package");
    }

    @Test
    void anUnknownDatabaseIsRefused() {
        GenerateMojo mojo = mojo();
        mojo.database = "oracle";
        assertThatThrownBy(mojo::execute).hasMessageContaining("expected postgresql, mysql or mariadb");
    }
}
