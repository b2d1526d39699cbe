package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What the choices leave of one table.
 *
 * @param table the table as the sources have it
 * @param sent the columns of its events
 * @param read the columns of its record, each with the {@code javaType} that was chosen for it, or an empty one
 */
public record Coverage(Table table, List<Column> sent, Map<String, String> read) {
    /**
     * The tables that get a record.
     *
     * @throws OpenCdcException with a line for each mistake in the choices, or in the sources of those tables
     */
    public static List<Coverage> of(Sources.Result sources, Choices choices) {
        Findings findings = new Findings();
        Selection selection = new Selection(sources.catalog(), choices, findings);
        List<Coverage> tables = of(sources.require(selection::isWanted), selection);
        if (!findings.mistakes.isEmpty()) {
            throw new OpenCdcException(Kind.SETTINGS, String.join("\n", findings.mistakes));
        }
        return tables;
    }

    /** Every table of an earlier catalog, in which today's patterns need not match anything. */
    public static List<Coverage> ofEarlier(Catalog catalog, Choices choices) {
        Choices everyTable = new Choices(
                choices.packageName(),
                Choices.Filter.ALL,
                choices.columnFilter(),
                choices.keepUnstreamed(),
                choices.tables(),
                choices.columns(),
                choices.connector());
        return of(catalog, new Selection(catalog, everyTable, new Findings()));
    }

    private static List<Coverage> of(Catalog catalog, Selection selection) {
        Map<TableName, Table> byName = catalog.tables().stream().collect(Collectors.toMap(Table::name, table -> table));
        return selection.tables().stream()
                .map(chosen -> new Coverage(
                        Objects.requireNonNull(byName.get(chosen.source())),
                        selection.sent(chosen),
                        chosen.columns().stream()
                                .collect(Collectors.toUnmodifiableMap(
                                        each -> each.column().name(),
                                        each -> Objects.requireNonNullElse(each.javaType(), "")))))
                .toList();
    }
}
