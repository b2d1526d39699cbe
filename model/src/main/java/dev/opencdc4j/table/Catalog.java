package dev.opencdc4j.table;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables that readers and writers know. */
public final class Catalog {
    private static final Catalog EMPTY = new Catalog(List.of());

    private final List<Table> tables;
    private final Map<String, List<Table>> byLowerCaseName = new HashMap<>();
    private final List<Table> withOtherNames = new ArrayList<>();

    private Catalog(List<Table> tables) {
        this.tables = tables;
        Set<TableName> names = new HashSet<>();
        for (Table table : tables) {
            if (!names.add(table.name())) {
                throw new OpenCdcException(Kind.CATALOG, "the catalog has two tables of this name")
                        .inTable(table.name().toString());
            }
            byLowerCaseName
                    .computeIfAbsent(lowerCase(table.name()), name -> new ArrayList<>())
                    .add(table);
            if (!table.aliases().isEmpty() || table.pattern().isPresent()) {
                withOtherNames.add(table);
            }
        }
    }

    public static Catalog empty() {
        return EMPTY;
    }

    public static Catalog of(Table... tables) {
        return new Catalog(List.of(tables));
    }

    public static Catalog of(Collection<Table> tables) {
        return new Catalog(List.copyOf(tables));
    }

    /** Reads what {@link #toJson()} wrote, in this release or an earlier one. */
    public static Catalog fromJson(String json) {
        return CatalogJson.read(json);
    }

    /** The catalog's JSON form: indented, with a format version. */
    public String toJson() {
        return CatalogJson.write(this);
    }

    public List<Table> tables() {
        return tables;
    }

    /**
     * The table of events that name {@code source}. A table of that very name comes before one that leaves its schema
     * open, and that before one which matches by an alias or a pattern.
     *
     * @throws OpenCdcException if several tables fit equally well
     */
    public Optional<Table> find(TableName source) {
        List<Table> named = byLowerCaseName.getOrDefault(lowerCase(source), List.of()).stream()
                .filter(table -> table.covers(table.name(), source))
                .toList();
        List<Table> fitting = named.isEmpty()
                ? withOtherNames.stream()
                        .filter(table -> table.matchesOtherwise(source))
                        .toList()
                : named;
        if (fitting.size() <= 1) {
            return fitting.stream().findFirst();
        }
        TableName exact = TableName.of(source.namespace(), source.name());
        return Optional.of(fitting.stream()
                .filter(table -> table.name().equals(exact))
                .findFirst()
                .orElseThrow(() -> ambiguous(source, fitting)));
    }

    private static OpenCdcException ambiguous(TableName source, List<Table> fitting) {
        return new OpenCdcException(
                        Kind.CATALOG,
                        "the name fits several tables of the catalog, "
                                + fitting.stream().map(Table::name).toList()
                                + "; give the schema too, or keep only one of them")
                .inTable(source.toString());
    }

    private static String lowerCase(TableName name) {
        return name.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Catalog that && tables.equals(that.tables);
    }

    @Override
    public int hashCode() {
        return tables.hashCode();
    }

    @Override
    public String toString() {
        return "Catalog" + tables.stream().map(Table::name).toList();
    }
}
