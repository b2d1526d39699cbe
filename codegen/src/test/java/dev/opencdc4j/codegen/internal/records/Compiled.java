package dev.opencdc4j.codegen.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.typed.TypedTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Generated sources, compiled in memory with warnings as errors against the model and JSpecify alone. */
final class Compiled extends ClassLoader {
    static final String PACKAGE = "com.example";
    static final Choices USUAL = Choices.of(PACKAGE);

    private static final List<String> OPTIONS =
            List.of("-Xlint:all", "-Xdoclint:all,-missing", "-Werror", "-proc:none");

    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    private final Map<String, String> sources;

    private Compiled(Map<String, String> sources) {
        super(Compiled.class.getClassLoader());
        this.sources = sources;
    }

    static Sources.Result read(Path folder, Database database, String sql) {
        try {
            return Sources.read(List.of(Files.writeString(folder.resolve("schema.sql"), sql)), database);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Compiled of(Catalog catalog) {
        return of(Generator.of(catalog, USUAL));
    }

    static Compiled of(Generator generator) {
        return of(generator, Map.of());
    }

    /** With the user's own classes, by their paths. */
    static Compiled of(Generator generator, Map<String, String> own) {
        Map<String, String> sources = new TreeMap<>(generator.sources());
        sources.putAll(own);
        Compiled compiled = new Compiled(sources);
        try {
            compiled.compile();
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
        return compiled;
    }

    /** Runs statements as a user would write them in the generated package, and returns what they return. */
    static Object run(Generator generator, String statements, String... ownClasses) {
        String user = """
                package com.example;
                import dev.opencdc4j.typed.*; import dev.opencdc4j.value.*;
                import java.math.*; import java.time.*; import java.util.*;
                public class User {
                    public static final Object RESULT = run();
                    static Object run() { %s }
                    %s
                }
                """.formatted(statements, String.join("\n", ownClasses));
        return of(generator, Map.of("com/example/User.java", user)).constant("User", "RESULT");
    }

    private void compile() throws IOException, URISyntaxException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<JavaFileObject> files = new ArrayList<>();
        sources.forEach((path, text) ->
                files.add(new SimpleJavaFileObject(URI.create("memory:///" + path), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public CharSequence getCharContent(boolean ignoreErrors) {
                        return text;
                    }
                }));
        try (StandardJavaFileManager standard = compiler.getStandardFileManager(diagnostics, null, null)) {
            standard.setLocationFromPaths(
                    StandardLocation.CLASS_PATH, List.of(home(Catalog.class), home(Nullable.class)));
            boolean compiled = compiler.getTask(null, inMemory(standard), diagnostics, OPTIONS, null, files)
                    .call();
            assertThat(diagnostics.getDiagnostics().stream().limit(5).map(Object::toString))
                    .isEmpty();
            assertThat(compiled).isTrue();
        }
    }

    private static Path home(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private JavaFileManager inMemory(JavaFileManager standard) {
        return new ForwardingJavaFileManager<>(standard) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:///" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!classes.containsKey(name)) {
            throw new ClassNotFoundException(name);
        }
        byte[] code = classes.get(name).toByteArray();
        return defineClass(name, code, 0, code.length);
    }

    Class<?> type(String name) {
        try {
            return loadClass(PACKAGE + "." + name);
        } catch (ClassNotFoundException e) {
            throw new AssertionError("no " + name + " among " + sources.keySet(), e);
        }
    }

    Object constant(String type, String name) {
        try {
            return type(type).getField(name).get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    Catalog catalog() {
        return (Catalog) constant("Tables", "CATALOG");
    }

    @SuppressWarnings("unchecked")
    TypedTable<Object> table(String type) {
        return (TypedTable<Object>) constant(type, "TABLE");
    }

    /** Every table's typed view. */
    List<TypedTable<Object>> tables() {
        return sources.keySet().stream()
                .map(path -> path.substring(PACKAGE.length() + 1, path.length() - ".java".length()))
                .filter(name -> !name.equals("Tables")
                        && !name.equals("User")
                        && !type(name).isEnum())
                .map(this::table)
                .toList();
    }
}
