package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.table.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file of SQL, for each database and for none stated. */
record SqlTarget(Path scratch) implements Target {
    private static final int STATEMENTS_PER_SEED = 8;

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Path file : TestFiles.find(TestFiles.TESTDATA, "(?!seed).*\\.sql")) {
            List<String> statements = List.of(new String(TestFiles.bytes(file), UTF_8).split("(?<=;\n)"));
            for (int i = 0; i < statements.size(); i += STATEMENTS_PER_SEED) {
                List<String> some = statements.subList(i, Math.min(statements.size(), i + STATEMENTS_PER_SEED));
                seeds.add(String.join("", some).getBytes(UTF_8));
            }
            seeds.add(TestFiles.bytes(file));
        }
        return seeds;
    }

    @Override
    public void run(byte[] input) {
        List<Path> files = List.of(TestFiles.write(scratch.resolve("input.sql"), input));
        for (Database database : new Database[] {null, Database.POSTGRESQL, Database.MARIADB}) {
            Target.unlessRefused(() -> Sources.read(files, database)).ifPresent(result -> {
                Target.mayRefuse(() -> result.require(table -> true));
                CatalogTarget.checkJson(result.catalog());
            });
        }
    }
}
