package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.ReplicaIdentity;
import dev.opencdc4j.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Descriptions that replace what the SQL said of a table: override files and catalog files. */
final class Overrides {
    static final String SUFFIX = ".override.sql";
    static final String REVIEWED = "opencdc:reviewed ";

    private Overrides() {}

    /** What to write, starting from all that is known of the table. */
    static String advice(TableDraft draft, boolean postgres) {
        TableDraft table = draft;
        while (table.partition) {
            table = table.parents.get(0);
        }
        UnaryOperator<String> quote = name -> Names.quote(name, postgres);
        List<String> lines = new ArrayList<>();
        table.columns.forEach(column -> lines.add(quote.apply(column.name) + " " + definition(column, postgres)));
        if (table.key != null) {
            lines.add(table.keyNames().stream().map(quote).collect(Collectors.joining(", ", "PRIMARY KEY (", ")")));
        }
        String file = table.name.replaceAll("[^\\p{L}\\p{N}_-]", "_") + SUFFIX;
        String name = (table.qualified ? quote.apply(table.schema) + "." : "") + quote.apply(table.name);
        String gap = table.kind == TableDraft.Kind.UNKNOWN
                ? "        -- every column, with its type, and the primary key\n"
                : "";
        String body = lines.stream().map(line -> "        " + line).collect(Collectors.joining(",\n"));
        return ". To describe the table as it is in the database, check this and add it to the sources as " + file
                + ":\n    CREATE TABLE " + name + " (\n" + (gap + body).stripTrailing() + "\n    );";
    }

    private static String definition(ColumnDraft column, boolean postgres) {
        String sql = column.type.sql() + (column.notNull ? " NOT NULL" : "");
        if (column.ownDefault instanceof Default.Expression expression) {
            return sql + (column.generated || column.identity ? " " : " DEFAULT ") + expression.sql();
        }
        return column.ownDefault instanceof Default.Constant constant
                ? sql + " DEFAULT " + Literals.write(constant.value(), postgres)
                : sql;
    }

    static String adviceForAny(String fileName) {
        return ". Describe each table that it changes with CREATE TABLE in a source named *" + SUFFIX
                + ", and vouch for the others there with the line: -- " + REVIEWED + fileName;
    }

    /** Gives {@code table} the history and the place of {@code old}, which it replaces. */
    static void replace(Schema schema, TableDraft old, TableDraft table) {
        for (ColumnDraft was : old.columns) {
            ColumnDraft column = table.find(was.name);
            if (column == null) {
                table.dropped.add(was);
            } else {
                column.formerNames.addAll(was.formerNames);
                column.formerTypes.addAll(was.formerTypes);
                column.comment = column.comment.isEmpty() ? was.comment : column.comment;
                column.backfill = Defaults.convert(was.backfill, was.type, column.type, schema.postgres);
            }
        }
        table.history.succeed(old.history);
        table.dropped.addAll(0, old.dropped);
        table.formerNames.addAll(old.formerNames);
        table.comment = table.comment.isEmpty() ? old.comment : table.comment;
        table.identity = old.identity == ReplicaIdentity.INDEX ? ReplicaIdentity.NOTHING : old.identity;
        for (Index index : old.indexes) {
            List<ColumnDraft> columns = index.columnNames().stream()
                    .map(table::find)
                    .filter(Objects::nonNull)
                    .toList();
            if (index == old.identityIndex && columns.size() == index.columns.size()) {
                table.identity = ReplicaIdentity.INDEX;
                table.identityIndex = schema.addIndex(table, null, columns, "key");
            }
        }
        boolean partition = old.partition;
        for (TableDraft parent : List.copyOf(old.parents)) {
            parent.release(old);
            if (!table.parents.contains(parent)) {
                parent.adopt(table, partition, 0);
            }
        }
        for (TableDraft child : List.copyOf(old.children)) {
            boolean isPartition = child.partition;
            old.release(child);
            table.adopt(child, isPartition, 0);
        }
        table.partitions().forEach(each -> conform(schema, each, table));
    }

    /** A partition has its parent's columns, whatever was thought of it. */
    private static void conform(Schema schema, TableDraft partition, TableDraft parent) {
        for (ColumnDraft column : List.copyOf(partition.columns)) {
            if (parent.find(column.name) == null) {
                schema.dropColumn(partition, column);
            }
        }
        for (ColumnDraft column : parent.columns) {
            ColumnDraft own = partition.find(column.name);
            if (own == null) {
                partition.columns.add(column.copy());
            } else {
                own.define(column);
                own.backfill = column.backfill;
            }
        }
        if (parent.key != null) {
            Optional.ofNullable(partition.key).ifPresent(schema::dropIndex);
            Constraints.inheritKey(schema, parent, partition, 0);
        }
        partition.kind = parent.kind;
        partition.doubts.clear();
    }

    /** Adds the tables of a catalog file, in place of any of the same name. */
    static void load(Schema schema, Catalog catalog) {
        Set<TableDraft> loaded = new HashSet<>();
        for (Table table : catalog.tables()) {
            Name name = Name.of(table.name());
            TableDraft old = schema.tables.occupant(name);
            old = old != null ? old : schema.tables.findElsewhere(name);
            if (old != null && !loaded.contains(old)) {
                List.copyOf(old.children).forEach(old::release);
                schema.drop(old);
            }
            TableDraft draft = schema.create(name, TableDraft.Kind.TABLE);
            loaded.add(draft);
            draft.imported = table;
            draft.comment = table.comment();
            table.columns().forEach(column -> draft.columns.add(ColumnDraft.of(column)));
            table.droppedColumns().forEach(column -> draft.dropped.add(ColumnDraft.of(column)));

            draft.history.resume(table);
            if (!table.key().isEmpty()) {
                draft.key = schema.addIndex(draft, null, Constraints.columns(draft, table.key(), 0), "pkey");
            }
            draft.identity = table.replicaIdentity();
            if (draft.identity == ReplicaIdentity.INDEX) {
                draft.identityIndex =
                        schema.addIndex(draft, null, Constraints.columns(draft, table.identityColumns(), 0), "key");
            }
        }
    }
}
