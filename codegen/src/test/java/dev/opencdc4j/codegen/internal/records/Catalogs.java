package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import java.util.List;

/** Small catalogs for tests. */
final class Catalogs {
    private Catalogs() {}

    static Table table(String name, List<Column> columns) {
        Table.Builder table = Table.named(name);
        columns.forEach(table::column);
        return table.build();
    }

    /** One table {@code t} with nullable text columns. */
    static Catalog withColumns(List<String> names) {
        return Catalog.of(table(
                "t",
                names.stream().map(name -> Column.of(name, ColumnType.TEXT)).toList()));
    }

    /** What the table says besides its comments, which become Javadoc. */
    static List<Object> withoutComments(Table table) {
        return List.of(
                table.name(),
                table.database(),
                withoutComments(table.columns()),
                withoutComments(table.droppedColumns()),
                table.key(),
                table.replicaIdentity(),
                table.identityColumns(),
                table.aliases(),
                table.pattern());
    }

    private static List<Column> withoutComments(List<Column> columns) {
        return columns.stream()
                .map(column -> new Column(
                        column.name(),
                        withoutComments(column.type()),
                        column.sqlType(),
                        column.baseSqlType(),
                        column.nullable(),
                        column.defaultValue(),
                        column.backfill(),
                        column.generated(),
                        "",
                        column.formerNames(),
                        column.formerTypes()))
                .toList();
    }

    private static ColumnType withoutComments(ColumnType type) {
        if (type instanceof ColumnType.ListOf list) {
            return new ColumnType.ListOf(withoutComments(list.element()));
        } else if (type instanceof ColumnType.MapOf map) {
            return new ColumnType.MapOf(withoutComments(map.value()));
        }
        return type instanceof ColumnType.Struct struct
                ? new ColumnType.Struct(withoutComments(struct.fields()))
                : type;
    }
}
