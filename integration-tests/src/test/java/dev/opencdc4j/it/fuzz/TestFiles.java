package dev.opencdc4j.it.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Files without checked exceptions. */
final class TestFiles {
    static final Path TESTDATA = Path.of(System.getProperty("testdata"));

    private TestFiles() {}

    interface Io<T> {
        T get() throws IOException;
    }

    static <T> T io(Io<T> work) {
        try {
            return work.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The files at any depth whose names match, in order. */
    static List<Path> find(Path folder, String regex) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(regex))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] bytes(Path file) {
        return io(() -> Files.readAllBytes(file));
    }

    static List<String> lines(Path file) {
        return io(() -> Files.readAllLines(file));
    }

    static Path write(Path file, byte[] content) {
        return io(() -> {
            Files.createDirectories(file.getParent());
            return Files.write(file, content);
        });
    }
}
