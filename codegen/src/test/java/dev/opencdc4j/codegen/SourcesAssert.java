package dev.opencdc4j.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the tests of {@link Sources} share. */
final class SourcesAssert {
    private SourcesAssert() {}

    /** Saves the CREATE TABLE statements that the blocking problems propose. */
    static Path followAdvice(Sources.Result result, Path folder) throws IOException {
        String sql = result.problems().stream()
                .filter(problem -> problem.blocking() && problem.message().contains(".override.sql:\n"))
                .map(problem -> problem.message().substring(problem.message().indexOf('\n')))
                .collect(Collectors.joining());
        return Files.writeString(folder.resolve("advice.override.sql"), sql);
    }

    /** MariaDB prints display widths and calls JSON longtext; a schema that only the connection set is not in the SQL. */
    static String withoutSynonyms(String type) {
        return type.replaceFirst("^((?:tiny|small|medium|big)?int|year)\\(\\d+\\)", "$1")
                .replaceFirst("^longtext$", "json")
                .replaceFirst(" /\\*.*COMPRESSED\\*/$", "")
                .replaceFirst("^musicbrainz\\.", "");
    }

    /** Shows only the lines that differ. */
    static void assertSameLines(List<String> actual, List<String> expected) {
        Set<String> found = new HashSet<>(actual);
        Set<String> wanted = new HashSet<>(expected);
        assertThat(Stream.concat(
                        expected.stream().filter(line -> !found.contains(line)).map(line -> "\nserver: " + line),
                        actual.stream().filter(line -> !wanted.contains(line)).map(line -> "\nread:   " + line)))
                .isEmpty();
        assertThat(actual).isNotEmpty().hasSameSizeAs(expected);
    }
}
