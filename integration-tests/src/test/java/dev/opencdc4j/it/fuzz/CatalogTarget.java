package dev.opencdc4j.it.fuzz;

import static dev.opencdc4j.it.fuzz.Target.mayRefuse;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.codegen.internal.records.Choices;
import dev.opencdc4j.codegen.internal.records.Generator;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import java.util.List;

/** A catalog's JSON, and all that is made from a catalog. */
final class CatalogTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        return TestFiles.find(TestFiles.TESTDATA, "(schema|defaults|families|migrations|syntax)\\.sql").stream()
                .flatMap(file -> Target.unlessRefused(() -> Sources.read(List.of(file), null)).stream())
                .flatMap(result -> result.catalog().tables().stream())
                .distinct()
                .map(table -> JsonOut.text(Json.DEFAULT.parse(Catalog.of(table).toJson()))
                        .getBytes(UTF_8))
                .toList();
    }

    @Override
    public void run(byte[] input) {
        Target.unlessRefused(() -> Catalog.fromJson(new String(input, UTF_8))).ifPresent(catalog -> {
            checkJson(catalog);
            use(catalog);
        });
    }

    static void checkJson(Catalog catalog) {
        Catalog back = Catalog.fromJson(catalog.toJson());
        Target.check(back.equals(catalog), "a catalog differs from its JSON", catalog::toJson);
    }

    static void use(Catalog catalog) {
        Settings settings = Settings.connectorDefaults();
        mayRefuse(() -> Generator.of(catalog, Choices.of("fuzzed")).sources());
        for (Table table : catalog.tables()) {
            mayRefuse(() -> catalog.find(table.name()));
            mayRefuse(() -> AvroSchemas.typedValue(table));
            mayRefuse(() -> AvroSchemas.debeziumValue(table, settings));
            Schemas.dialects()
                    .forEach(dialect -> mayRefuse(() -> Schemas.of(dialect).value(table, settings)));
        }
    }
}
