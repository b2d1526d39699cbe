package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.text.TableFiles;
import dev.opencdc4j.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The JSON Schemas and Avro schemas of a package's tables, as resources in its folder {@code schemas}. */
public final class SchemaFiles {
    private final SortedMap<String, String> files = new TreeMap<>();

    SchemaFiles(List<Table> tables, List<String> dialects, Choices choices) {
        List<String> mistakes = new ArrayList<>();
        List<String> stems = dialects.isEmpty()
                ? List.of()
                : TableFiles.asciiNames(tables.stream().map(Table::name).toList(), "");
        for (String dialect : dialects) {
            try {
                TableSchemas schemas = TableSchemas.of(dialect);
                String folder = choices.packageName().replace('.', '/') + "/schemas/" + schemas.dialect() + "/";
                for (int i = 0; i < tables.size(); i++) {
                    add(folder + stems.get(i), schemas, tables.get(i), choices.connector());
                }
            } catch (OpenCdcException e) {
                mistakes.add("schemas: " + e.getMessage());
            }
        }
        if (!mistakes.isEmpty()) {
            throw new OpenCdcException(Kind.SETTINGS, String.join("\n", mistakes));
        }
    }

    private void add(String stem, TableSchemas schemas, Table table, Settings connector) {
        String extension = schemas.isAvro() ? ".avsc" : ".schema.json";
        files.put(stem + ".value" + extension, schemas.value(table, connector));
        if (!table.key().isEmpty()) {
            schemas.key(table, connector).ifPresent(key -> files.put(stem + ".key" + extension, key));
        }
    }

    /** The text of each file, by its path below the resource root, with slashes. */
    public SortedMap<String, String> files() {
        return Collections.unmodifiableSortedMap(files);
    }

    /** Brings a resource root up to date, as {@link Generator#writeTo} does a source root, which it may be. */
    public List<Path> writeTo(Path folder, String owner) {
        try {
            OutputFolder output = new OutputFolder(folder, owner + " schemas");
            return files.isEmpty() && output.isEmpty() ? List.of() : output.replace(files, "schemas");
        } catch (IOException e) {
            throw new OpenCdcException(Kind.SETTINGS, "cannot write the schemas here: " + e, e).at(folder.toString());
        }
    }
}
