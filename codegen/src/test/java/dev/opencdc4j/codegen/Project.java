package dev.opencdc4j.codegen;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder of sources, written by a test. */
record Project(Path folder) {
    Project with(String name, String text) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Sources.Result read(Database database) {
        return Sources.read(List.of(folder), database);
    }

    Sources.Result postgres(String sql) {
        return with("schema.sql", sql).read(Database.POSTGRESQL);
    }

    Sources.Result mysql(String sql) {
        return with("schema.sql", sql).read(Database.MYSQL);
    }

    static Table table(Sources.Result result, String name) {
        return result.require(any -> true).find(TableName.parse(name)).orElseThrow();
    }

    static List<String> columns(Sources.Result result, String name) {
        return table(result, name).columns().stream().map(Column::name).toList();
    }

    /** Each blocking problem as {@code file:line table}. */
    List<String> blocking(Sources.Result result) {
        return result.problems().stream()
                .filter(Problem::blocking)
                .map(problem -> problem.location().substring(folder.toString().length() + 1) + " " + problem.table())
                .toList();
    }
}
