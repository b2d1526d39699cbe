package dev.opencdc4j.cli;

import dev.opencdc4j.codegen.records.Choices;
import dev.opencdc4j.codegen.records.Generator;
import dev.opencdc4j.dialect.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "generate",
        header = "Writes a Java record for each table, as the Maven plugin does.",
        description = "A pattern is a table, schema.table, column or table.column, where * stands for any characters."
                + " Options that take one are repeatable.",
        footer = {
            "  opencdc generate --package com.example.shop --out build/generated db/migration",
            "  opencdc generate --package shop --out src --exclude-table 'audit_*' --class orders=Order shop.sql"
        })
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class GenerateCommand implements Callable<Integer> {
    @ParentCommand
    Main main;

    @Mixin
    SourceOptions sources;

    @Option(
            names = "--package",
            required = true,
            paramLabel = "NAME",
            description = "The package of the generated classes.")
    String packageName;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The source root. Files of an earlier run that are no longer needed are deleted.")
    Path out;

    @Option(names = "--include-table", paramLabel = "PATTERN", description = "Generate only these tables.")
    List<String> includeTables = new ArrayList<>();

    @Option(names = "--exclude-table", paramLabel = "PATTERN", description = "Leave these tables out.")
    List<String> excludeTables = new ArrayList<>();

    @Option(
            names = "--include-column",
            paramLabel = "PATTERN",
            description = "Keep only these columns of their tables.")
    List<String> includeColumns = new ArrayList<>();

    @Option(names = "--exclude-column", paramLabel = "PATTERN", description = "Leave these columns out.")
    List<String> excludeColumns = new ArrayList<>();

    @Option(names = "--keep-unstreamed", paramLabel = "PATTERN", description = "Keep columns that are never streamed.")
    List<String> keepUnstreamed = new ArrayList<>();

    @Option(names = "--class", paramLabel = "PATTERN=NAME", description = "The name of a table's record.")
    Map<String, String> classNames = new LinkedHashMap<>();

    @Option(names = "--schema", paramLabel = "PATTERN=SCHEMA", description = "The schema that a table's events name.")
    Map<String, String> schemas = new LinkedHashMap<>();

    @Option(
            names = "--shards",
            paramLabel = "PATTERN=PATTERN",
            description = "Further tables that hold a table's rows.")
    Map<String, String> shards = new LinkedHashMap<>();

    @Option(names = "--accessor", paramLabel = "PATTERN=NAME", description = "The name of a column's accessor.")
    Map<String, String> accessors = new LinkedHashMap<>();

    @Option(names = "--java-type", paramLabel = "PATTERN=CLASS", description = "The Java type of a column.")
    Map<String, String> javaTypes = new LinkedHashMap<>();

    @Option(names = "--converter", paramLabel = "PATTERN=CLASS", description = "The Converter for that Java type.")
    Map<String, String> converters = new LinkedHashMap<>();

    @Option(
            names = "--connector",
            paramLabel = "FILE",
            description = "The connector's properties or JSON. Columns that it does not send are left out.")
    @Nullable
    Path connector;

    @Option(names = "--ascii", description = "Write Unicode escapes, for a compiler that does not read UTF-8.")
    boolean ascii;

    @Override
    public Integer call() {
        Generator generator = Generator.of(sources.read(), choices());
        generator.warnings().forEach(main.stdio::note);
        List<Path> changed = (ascii ? generator.inAscii() : generator).writeTo(out, packageName);
        main.stdio.note(Words.count(generator.tableCount(), "table") + " in " + packageName + ": "
                + (changed.isEmpty() ? "up to date" : Words.count(changed.size(), "file") + " changed"));
        return Exit.FINE;
    }

    private Choices choices() {
        return new Choices(
                packageName,
                new Choices.Filter(includeTables, excludeTables),
                new Choices.Filter(includeColumns, excludeColumns),
                keepUnstreamed,
                patterns(List.of(classNames, schemas, shards))
                        .map(table -> new Choices.ForTable(
                                table, classNames.get(table), schemas.get(table), shards.get(table)))
                        .toList(),
                patterns(List.of(accessors, javaTypes, converters))
                        .map(column -> new Choices.ForColumn(
                                column, accessors.get(column), javaTypes.get(column), converters.get(column)))
                        .toList(),
                connector == null ? Settings.none() : EventOptions.ofConnector(connector));
    }

    private static Stream<String> patterns(List<Map<String, String>> options) {
        return options.stream().flatMap(option -> option.keySet().stream()).distinct();
    }
}
