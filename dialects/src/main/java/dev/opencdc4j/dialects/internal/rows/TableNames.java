package dev.opencdc4j.dialects.internal.rows;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of an event that names none: the caller's, or that of a topic called {@code prefix.schema.table}. */
public final class TableNames {
    private static final Pattern ILLEGAL_IN_TOPIC = Pattern.compile("[^a-zA-Z0-9._-]");

    private final Catalog catalog;
    private final @Nullable TableName given;
    private final Memo<String, Optional<TableName>> byTopic = new Memo<>(16_384);

    public TableNames(Catalog catalog, Settings settings) {
        this.catalog = catalog;
        this.given = settings.table().orElse(null);
    }

    /** The topic that Debezium gives a table's events. */
    public static String topic(String prefix, TableName table) {
        return legal(prefix + "." + table.qualified());
    }

    /** The table that an event has {@code named}, else the caller's or the topic's. A row's struct is named after that. */
    public @Nullable TableName of(@Nullable TableName named, Message message, @Nullable String rowStruct) {
        if (named != null && named.namespace() != null) {
            return named;
        }
        TableName other = of(message);
        if (other == null && rowStruct != null && rowStruct.endsWith(".Value")) {
            other = of(rowStruct.substring(0, rowStruct.length() - ".Value".length()));
        }
        return named == null || (other != null && other.name().equals(named.name())) ? other : named;
    }

    public @Nullable TableName of(Message message) {
        return of(message.topic().orElse(null));
    }

    public @Nullable TableName of(@Nullable String topic) {
        return given != null || topic == null
                ? given
                : byTopic.get(topic, this::fromTopic).orElse(null);
    }

    /** A topic that is just a table's name counts only if the catalog has that table. */
    private Optional<TableName> fromTopic(String topic) {
        List<String> parts = List.of(topic.split("\\.", -1));
        String namespace = parts.size() < 3 ? null : parts.get(parts.size() - 2);
        TableName literal = TableName.of(namespace, parts.get(parts.size() - 1));
        return catalog.find(literal)
                .map(table -> inItsTerms(table, literal))
                .or(() -> withIllegalCharacters(literal))
                .or(() -> Optional.of(literal).filter(name -> namespace != null));
    }

    /** The topic of {@code Odd Names} ends in {@code Odd_Names}. */
    private Optional<TableName> withIllegalCharacters(TableName literal) {
        List<TableName> fitting = catalog.tables().stream()
                .flatMap(table -> Stream.concat(Stream.of(table.name()), table.aliases().stream())
                        .filter(name -> legal(name.name()).equals(literal.name()))
                        .map(name -> TableName.of(literal.schema(), name.name()))
                        .filter(table::matches)
                        .map(name -> inItsTerms(table, name)))
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    /** What stands before a MySQL table is its database. */
    private static TableName inItsTerms(Table table, TableName name) {
        boolean hasSchemas = table.database().orElse(Database.POSTGRESQL) == Database.POSTGRESQL;
        return hasSchemas ? name : new TableName(name.schema(), null, name.name());
    }

    private static String legal(String topic) {
        return ILLEGAL_IN_TOPIC.matcher(topic).replaceAll("_");
    }
}
