package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.codegen.internal.records.Choices;
import dev.opencdc4j.codegen.internal.records.Generator;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.typed.TypedTable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.tools.ToolProvider;

/** The records of many catalogs, compiled in one go. */
final class GeneratedRecords {
    private final Path folder;
    private final Map<Catalog, Generator> generators = new LinkedHashMap<>();
    private final Map<Catalog, List<TypedTable<Object>>> tables = new HashMap<>();

    GeneratedRecords(Path folder, Collection<Catalog> catalogs) {
        this.folder = folder;
        catalogs.forEach(catalog ->
                generators.computeIfAbsent(catalog, any -> Generator.of(catalog, Choices.of("p" + generators.size()))));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
        generators
                .values()
                .forEach(generator -> generator
                        .writeTo(folder, generator.sources().firstKey())
                        .forEach(file -> arguments.add(file.toString())));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    /** The {@code TABLE} of each record. */
    List<TypedTable<Object>> of(Catalog catalog) {
        return tables.computeIfAbsent(catalog, any -> load(Objects.requireNonNull(generators.get(catalog))));
    }

    @SuppressWarnings("unchecked")
    private List<TypedTable<Object>> load(Generator generator) {
        try {
            ClassLoader loader = new URLClassLoader(
                    new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
            List<TypedTable<Object>> found = new ArrayList<>();
            for (String path : generator.sources().keySet()) {
                Class<?> type = loader.loadClass(path.replace(".java", "").replace('/', '.'));
                if (type.isRecord()) {
                    found.add((TypedTable<Object>) type.getField("TABLE").get(null));
                }
            }
            return found;
        } catch (ReflectiveOperationException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
