package dev.opencdc4j.codegen.internal.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
    @TempDir
    Path folder;

    private List<String> generate(String owner, String packageName, String... tables) {
        Catalog catalog = Catalog.of(
                Stream.of(tables).map(name -> Table.named(name).build()).toList());
        return Generator.of(catalog, Choices.of(packageName)).writeTo(folder, owner).stream()
                .map(file -> folder.relativize(file).toString().replace('\\', '/'))
                .toList();
    }

    @Test
    void onlyWhatDiffersIsWritten() {
        assertThat(generate("one", "p", "a")).containsExactly("p/A.java", "p/Tables.java");
        assertThat(generate("one", "p", "a")).isEmpty();
        assertThat(generate("one", "p", "a", "b")).containsExactly("p/B.java", "p/Tables.java");
    }

    @Test
    void aFileThatWasChangedOrDeletedComesBack() throws IOException {
        generate("one", "p", "a", "b");
        Files.delete(folder.resolve("p/A.java"));
        Files.writeString(folder.resolve("p/B.java"), "class B {}");
        assertThat(generate("one", "p", "a", "b")).containsExactly("p/A.java", "p/B.java");
    }

    @Test
    void staleFilesGoAndOthersFilesStay() throws IOException {
        generate("one", "p", "a", "b");
        generate("two/2", "q", "b");
        Path own = Files.writeString(folder.resolve("p/Own.java"), "class Own {}");

        generate("one", "p", "a");
        assertThat(folder.resolve("p/B.java")).doesNotExist();
        generate("one", "r", "a");
        assertThat(folder.resolve("p").toFile().list()).containsExactly("Own.java");
        assertThat(List.of(own, folder.resolve("q/B.java"), folder.resolve("r/A.java")))
                .allMatch(Files::exists);
    }

    @Test
    void aUsersFileIsNeverReplaced() throws IOException {
        Path own = Files.writeString(Files.createDirectory(folder.resolve("p")).resolve("B.java"), "class B {}");
        assertThatThrownBy(() -> generate("one", "p", "a", "b"))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContainingAll("B.java", "was not generated");
        assertThat(own).hasContent("class B {}");
        assertThat(folder.resolve("p/A.java")).doesNotExist();
    }

    @Test
    void aFolderThatCannotBeWrittenIsNamed() throws IOException {
        Files.writeString(folder.resolve("p"), "in the way");
        assertThatThrownBy(() -> generate("one", "p", "a"))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContainingAll(folder.toString(), "cannot write");
    }
}
