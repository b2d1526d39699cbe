package dev.opencdc4j.schemas;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.rows.TableNames;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.schemas.internal.dialects.Forms;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the messages of one dialect must keep to: the catalog, the settings, and the schemas made of them. */
final class Contract {
    final SchemaProvider provider;
    final Catalog catalog;
    final Settings settings;
    final Json json;
    final EventReader reader;
    final TableNames tableNames;

    private final Schemas schemas;
    private final Memo<Optional<TableName>, Judges> judges = new Memo<>(1024);

    /** The schemas of a message's two parts. */
    record Judges(Judge value, @Nullable Judge key) {}

    Contract(Schemas schemas, Dialect dialect, Catalog catalog, Settings settings) {
        this.schemas = schemas;
        this.provider = schemas.provider;
        this.catalog = catalog;
        this.settings = settings;
        this.json = Json.within(settings.limits());
        this.reader = dialect.reader(catalog);
        this.tableNames = new TableNames(catalog, settings);
    }

    /** The table's schemas if the catalog has it, and else the dialect's. */
    Judges judges(@Nullable TableName source) {
        Optional<Table> table = Optional.ofNullable(source).flatMap(catalog::find);
        return judges.get(table.map(known -> source), name -> {
            Map<String, @Nullable Object> document = name.isEmpty()
                    ? schemas.document()
                    : schemas.document(
                            table.orElseThrow(), name.get(), settings.with(Forms.LEAVE_UNKNOWN_OPEN, "true"));
            return new Judges(
                    new Judge(document), Schemas.keyOf(document).map(Judge::new).orElse(null));
        });
    }
}
