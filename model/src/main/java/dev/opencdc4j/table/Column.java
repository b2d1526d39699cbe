package dev.opencdc4j.table;

import java.util.List;
import java.util.Objects;

/**
 * A column. Start from {@link #of} and add what is known.
 *
 * @param name its name, in the letter case that the database keeps
 * @param type what it holds
 * @param sqlType the type as the database names it, or empty
 * @param baseSqlType what {@code sqlType} stands for if it is a domain, and else the same
 * @param nullable whether it may be NULL
 * @param defaultValue its default today
 * @param backfill what rows got that are older than the column: the default that it was added with
 * @param generated whether the database computes it from other columns
 * @param comment its description, or empty
 * @param formerNames what it was called before migrations renamed it
 * @param formerTypes what it held before migrations changed its type
 */
public record Column(
        String name,
        ColumnType type,
        String sqlType,
        String baseSqlType,
        boolean nullable,
        Default defaultValue,
        Default backfill,
        boolean generated,
        String comment,
        List<String> formerNames,
        List<ColumnType> formerTypes) {
    public Column {
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(type, "type");
        formerNames = List.copyOf(formerNames);
        formerTypes = List.copyOf(formerTypes);
    }

    /** A nullable column without a default. */
    public static Column of(String name, ColumnType type) {
        return of(name, type, "");
    }

    /** A nullable column without a default. */
    public static Column of(String name, ColumnType type, String sqlType) {
        return new Column(
                name, type, sqlType, sqlType, true, Default.NONE, Default.NONE, false, "", List.of(), List.of());
    }

    /** For a column of a domain, whose values are sent as those of the type under it. */
    public Column withBaseSqlType(String base) {
        return new Column(
                name,
                type,
                sqlType,
                base,
                nullable,
                defaultValue,
                backfill,
                generated,
                comment,
                formerNames,
                formerTypes);
    }

    public Column notNull() {
        return new Column(
                name,
                type,
                sqlType,
                baseSqlType,
                false,
                defaultValue,
                backfill,
                generated,
                comment,
                formerNames,
                formerTypes);
    }

    /** Sets the default, and the {@link #backfill()} with it. */
    public Column withDefault(Default value) {
        return new Column(
                name, type, sqlType, baseSqlType, nullable, value, value, generated, comment, formerNames, formerTypes);
    }

    /** For a column whose default has changed since it was added. */
    public Column withBackfill(Default value) {
        return new Column(
                name,
                type,
                sqlType,
                baseSqlType,
                nullable,
                defaultValue,
                value,
                generated,
                comment,
                formerNames,
                formerTypes);
    }

    public Column asGenerated() {
        return new Column(
                name,
                type,
                sqlType,
                baseSqlType,
                nullable,
                defaultValue,
                backfill,
                true,
                comment,
                formerNames,
                formerTypes);
    }

    public Column withComment(String text) {
        return new Column(
                name,
                type,
                sqlType,
                baseSqlType,
                nullable,
                defaultValue,
                backfill,
                generated,
                text,
                formerNames,
                formerTypes);
    }

    public Column formerly(String... names) {
        return new Column(
                name,
                type,
                sqlType,
                baseSqlType,
                nullable,
                defaultValue,
                backfill,
                generated,
                comment,
                List.of(names),
                formerTypes);
    }

    public Column formerlyOfType(ColumnType... types) {
        return new Column(
                name,
                type,
                sqlType,
                baseSqlType,
                nullable,
                defaultValue,
                backfill,
                generated,
                comment,
                formerNames,
                List.of(types));
    }
}
