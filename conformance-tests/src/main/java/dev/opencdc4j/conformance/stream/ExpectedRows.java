package dev.opencdc4j.conformance.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.dialects.internal.files.Entries;
import dev.opencdc4j.dialects.internal.files.Entry;
import dev.opencdc4j.dialects.internal.files.JsonEntries;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.TableFiles;
import dev.opencdc4j.table.TableName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows that a database had when a capture ended: for each table {@code <table>.jsonl}, with one object a row. */
public final class ExpectedRows {
    private static final String EXTENSION = ".jsonl";

    final List<File> files;
    final Set<String> ignored;

    /** A table's rows, kept as their JSON, and the columns that any of them has. */
    record File(String name, String place, Set<String> columns, List<byte[]> rows) {}

    private ExpectedRows(List<File> files, Set<String> ignored) {
        this.files = files;
        this.ignored = ignored;
    }

    /** Reads every {@code .jsonl} file of a folder. Values are spelt as in OpenCDC JSON, or are all text. */
    public static ExpectedRows read(Path folder) {
        List<File> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.sorted().toList()) {
                // By way of a URI, the name is UTF-8 whatever the locale.
                String name = path.toUri().getPath().replaceFirst("(?s).*/", "");
                if (name.endsWith(EXTENSION) && !name.startsWith(".")) {
                    try (InputStream in = Files.newInputStream(path)) {
                        files.add(parse(name, path.toString(), in));
                    }
                }
            }
        } catch (IOException | UncheckedIOException e) {
            String problem = Files.isDirectory(folder) ? "cannot be read: " + e.getMessage() : "no such folder";
            throw new OpenCdcException(Kind.SETTINGS, problem, e).at(folder.toString());
        }
        if (files.isEmpty()) {
            throw new OpenCdcException(Kind.SETTINGS, "expected a <table>.jsonl for each table's rows, found none")
                    .at(folder.toString());
        }
        return new ExpectedRows(files, Set.of());
    }

    /** The same from the text of each table's file. */
    public static ExpectedRows of(Map<String, String> linesByTable) {
        List<File> files = new ArrayList<>();
        new TreeMap<>(linesByTable).forEach((table, lines) -> {
            String name = table + EXTENSION;
            files.add(parse(name, name, new ByteArrayInputStream(lines.getBytes(UTF_8))));
        });
        return new ExpectedRows(files, Set.of());
    }

    /** Allows a table of this bare name to have any rows. */
    public ExpectedRows ignoring(String table) {
        return new ExpectedRows(
                files, Stream.concat(ignored.stream(), Stream.of(table)).collect(Collectors.toSet()));
    }

    private static File parse(String name, String place, InputStream in) {
        File file = new File(name, place, new LinkedHashSet<>(), new ArrayList<>());
        try {
            addAll(JsonEntries.of(place, in, Json.DEFAULT, true), file);
        } catch (OpenCdcException e) {
            // The capture is not to blame.
            throw new OpenCdcException(Kind.SETTINGS, e.getMessage(), e);
        }
        return file;
    }

    private static void addAll(Entries entries, File file) {
        for (Entry entry; (entry = entries.next()) != null; ) {
            try {
                byte[] json = entry.message().value();
                file.columns.addAll(Plain.object(json == null ? null : Json.DEFAULT.parse(json))
                        .keySet());
                file.rows.add(Objects.requireNonNull(json));
            } catch (OpenCdcException e) {
                Entries closer = entry.reread();
                if (closer == null) {
                    throw entry.locate(e);
                }
                addAll(closer, file);
            }
        }
    }

    /** The file of a table: the one that {@code replay} names {@code replayed}, or one with more of its name. */
    Optional<File> fileOf(TableName table, String replayed) {
        return Stream.of(table + EXTENSION, table.qualified() + EXTENSION, replayed)
                .flatMap(name -> files.stream().filter(file -> file.name.equals(name)))
                .findFirst();
    }

    /** The names that {@code replay} gives the files of these tables. */
    static List<String> namesOf(List<TableName> tables) {
        return TableFiles.names(tables, EXTENSION);
    }
}
