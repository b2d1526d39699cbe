package dev.opencdc4j.schemas.descriptions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fails the build when a checked-in schema is not what its description gives. */
class PublishedFilesTest {
    private static final Path FOLDER = Path.of("published");
    private static final List<Generation.Description> DESCRIPTIONS = List.of(
            Canal.DESCRIPTION,
            Maxwell.DESCRIPTION,
            Debezium.DESCRIPTION,
            DebeziumFlat.DESCRIPTION,
            Mapr.DESCRIPTION,
            OpenCdc.DESCRIPTION,
            Upsolver.DESCRIPTION);

    @Test
    void areCurrent() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Generation.Description description : DESCRIPTIONS) {
            Path file = FOLDER.resolve(description.dialect() + ".v1.schema.json");
            String generated = Generation.schemaOf(description);
            if (Boolean.getBoolean("schemas.update")) {
                Files.writeString(file, generated);
            }
            assertThat(Files.readString(file))
                    .as("%s is stale; run mvn test -pl schemas -am -Dschemas.update", file)
                    .isEqualTo(generated);
            files.add(file);
        }
        try (Stream<Path> present = Files.list(FOLDER)) {
            assertThat(present).containsExactlyInAnyOrderElementsOf(files);
        }
    }
}
