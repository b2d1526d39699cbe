package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.ReplicaIdentity;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.Field;
import dev.opencdc4j.typed.Image;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.RowChange;
import dev.opencdc4j.typed.TypedTable;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.jspecify.annotations.Nullable;

/**
 * Two versions of a table, and what each really makes of the other's events.
 *
 * @param origins for each of today's columns that is not new, the name that it had
 */
record Migration(String name, Catalog before, Catalog after, Map<String, String> origins) {
    private static final String SCHEMAS = "value.converter.schemas.enable";
    private static final int ROWS = 30;

    /** Whether the records of one version add the other's events up to the rows that were written. */
    boolean reads(GeneratedRecords records, boolean newEvents, boolean withSchema) {
        TypedTable<Object> writer = records.of(newEvents ? after : before).get(0);
        TypedTable<Object> reader = records.of(newEvents ? before : after).get(0);
        Map<String, String> sourceOf = new HashMap<>();
        origins.forEach((now, was) -> sourceOf.put(newEvents ? was : now, newEvents ? now : was));
        Dialect debezium =
                Dialects.named("debezium", Settings.connectorDefaults().with(SCHEMAS, String.valueOf(withSchema)));
        History history = new History(writer, newEvents ? after : before, withSchema);
        try {
            EventReader events = debezium.reader(Catalog.of(reader.table()));
            Replica<Object> replica = Replica.of(reader);
            for (Sent sent : history.messages) {
                Event event = events.read(sent.message).get(0);
                replica.apply(event);
                Image<Object> old =
                        reader.changeOf(event).flatMap(RowChange::beforeImage).orElse(null);
                if (old != null
                        && sent.before != null
                        && reader.fields().stream()
                                .anyMatch(field -> old.has(field)
                                        && old.state(field) != ColumnState.ABSENT
                                        && !spelt(old.data().cell(sourceOf.getOrDefault(field.name(), field.name())))
                                                .equals(expected(field, sent.before, sourceOf))
                                        && !spelt(old.data().cell(field.name()))
                                                .equals(expected(field, sent.before, sourceOf)))) {
                    return false;
                }
            }
            return count(
                            replica.rows().stream().map(reader::dataOf),
                            row -> reader.fields().stream()
                                    .map(field -> spelt(row.cell(field.name())))
                                    .toList())
                    .equals(count(
                            history.rows.stream(),
                            row -> reader.fields().stream()
                                    .map(field -> expected(field, row, sourceOf))
                                    .toList()));
        } catch (OpenCdcException e) {
            return false;
        }
    }

    private static Map<List<String>, Long> count(
            Stream<StructuredData> rows, Function<StructuredData, List<String>> values) {
        return rows.collect(Collectors.groupingBy(values, Collectors.counting()));
    }

    /** A column that the other version does not have is what the database gave rows that were older than it. */
    private static String expected(Field<?, ?> field, StructuredData row, Map<String, String> sourceOf) {
        String source = sourceOf.get(field.name());
        return spelt(
                source != null
                        ? row.cell(source)
                        : field.column().backfill() instanceof Default.Constant constant ? constant.value() : null);
    }

    /** The value, whatever its class. A float that has become a double keeps its own digits, or gains a double's. */
    private static String spelt(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Migration::spelt).toList().toString();
        } else if (value instanceof Map<?, ?> map) {
            return new TreeMap<>(Plain.mapValues(map, (key, member) -> spelt(member))).toString();
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            Object shortest = value instanceof Double wide && wide.floatValue() == wide && wide != wide.intValue()
                    ? (Object) wide.floatValue()
                    : value;
            return new BigDecimal(Spelling.of(shortest)).stripTrailingZeros().toString();
        }
        return value == null || value instanceof ColumnState ? "<" + value + ">" : Spelling.of(value);
    }

    /** Whether Avro says that one version's schemas read the other's. Each topic has subjects of its own. */
    boolean avroReads(boolean newEvents) {
        Table reader = (newEvents ? before : after).tables().get(0);
        Table writer = (newEvents ? after : before).tables().get(0);
        Settings defaults = Settings.connectorDefaults().with("database.include.list", "shop");
        Optional<Schema> key = AvroSchemas.debeziumKey(reader, defaults);
        return !reader.name().equals(writer.name())
                || (reads(AvroSchemas.debeziumValue(reader, defaults), AvroSchemas.debeziumValue(writer, defaults))
                        && AvroSchemas.debeziumKey(writer, defaults)
                                .flatMap(written -> key.map(own -> reads(own, written)))
                                .orElse(true));
    }

    private static boolean reads(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities()
                .isEmpty();
    }

    @Override
    public String toString() {
        return name;
    }

    private record Sent(Message message, @Nullable StructuredData before) {}

    /** Random inserts, updates and deletes as Debezium would send them, and the rows that they leave. */
    private static final class History {
        final List<Sent> messages = new ArrayList<>();
        final List<StructuredData> rows = new ArrayList<>();

        private final Random random = new Random(1);
        private final TypedTable<Object> typed;
        private final Table table;
        private final TableName source;
        private final boolean postgres;
        private final EventWriter writer;
        private final EventReader own;

        History(TypedTable<Object> typed, Catalog catalog, boolean withSchema) {
            this.typed = typed;
            table = typed.table();
            source = catalog.tables().get(catalog.tables().size() - 1).name();
            postgres = table.database().orElseThrow() == Database.POSTGRESQL;
            Dialect debezium = Dialects.named(
                    "debezium",
                    Settings.connectorDefaults()
                            .with(SCHEMAS, String.valueOf(withSchema))
                            .with(Settings.CURRENT_TYPES, "true"));
            writer = debezium.writer(Catalog.of(table));
            own = debezium.reader(Catalog.of(table));
            for (int tries = 0; rows.size() < ROWS && tries < 100 * ROWS; tries++) {
                // Rows that agree in some columns show whether the right ones tell them apart.
                StructuredData row =
                        row(rows.isEmpty() ? null : rows.get(rows.size() - 1), column -> random.nextInt(3) == 0);
                if (row != null
                        && (table.key().isEmpty()
                                || rows.stream()
                                        .noneMatch(other -> table.key().stream()
                                                .allMatch(key -> Objects.equals(row.cell(key), other.cell(key)))))) {
                    send(Operation.CREATE, null, row);
                }
            }
            assertThat(rows).hasSize(ROWS);
            for (StructuredData old : List.copyOf(rows.subList(0, 6))) {
                Optional.ofNullable(row(
                                old,
                                column -> table.key().contains(column)
                                        || (table.replicaIdentity() == ReplicaIdentity.INDEX
                                                && table.identityColumns().contains(column))))
                        .ifPresent(row -> send(Operation.UPDATE, old, row));
            }
            List.copyOf(rows.subList(0, 4)).forEach(old -> send(Operation.DELETE, old, null));
        }

        /** Null for a row that the table's own record would not get back. */
        private @Nullable StructuredData row(@Nullable StructuredData model, Predicate<String> copied) {
            StructuredData.Builder builder = StructuredData.builder();
            for (Column column : table.columns()) {
                builder.put(
                        column.name(),
                        model != null && copied.test(column.name()) ? model.cell(column.name()) : value(column));
            }
            StructuredData row = builder.build();
            try {
                Event event = own.read(write(Operation.CREATE, null, row)).get(0);
                StructuredData back = typed.dataOf(
                        typed.changeOf(event).flatMap(RowChange::after).orElseThrow());
                return typed.fields().stream()
                                .allMatch(field -> Objects.equals(back.cell(field.name()), row.cell(field.name())))
                        ? row
                        : null;
            } catch (OpenCdcException e) {
                return null;
            }
        }

        private @Nullable Object value(Column column) {
            if (column.nullable() && random.nextInt(5) == 0) {
                return null;
            }
            List<String> labels = column.type() instanceof ColumnType.Enumeration type
                    ? type.labels()
                    : column.type() instanceof ColumnType.LabelSet set ? set.labels() : List.of();
            return labels.isEmpty()
                    ? new RandomValues(random, postgres).of(column.type())
                    : labels.get(random.nextInt(labels.size()));
        }

        private void send(Operation operation, @Nullable StructuredData before, @Nullable StructuredData after) {
            StructuredData logged = before;
            if (before != null && postgres && table.replicaIdentity() != ReplicaIdentity.FULL) {
                StructuredData.Builder identity = before.toBuilder();
                before.layout().names().stream()
                        .filter(name -> !table.identityColumns().contains(name))
                        .forEach(identity::unavailable);
                logged = after == null ? identity.build() : null;
            }
            messages.add(new Sent(write(operation, logged, after), before));
            rows.remove(before);
            Optional.ofNullable(after).ifPresent(rows::add);
        }

        /** Our writer says which values it invented, and Debezium does not. */
        private Message write(Operation operation, @Nullable StructuredData before, @Nullable StructuredData after) {
            Metadata metadata = Metadata.builder()
                    .table(source)
                    .put(MetadataKey.CONNECTOR, table.database().orElseThrow().id())
                    .log(new LogPosition(postgres ? "" : "binlog", messages.size() + 1, 0))
                    .build();
            Message message = writer.write(
                            ChangeRecord.of(operation, metadata, null, Change.of(streamed(before), streamed(after))))
                    .messages()
                    .get(0);
            String value = new String(Objects.requireNonNull(message.value()), UTF_8);
            return Message.of(
                    message.key(),
                    value.replaceAll("\"opencdc4j.invented\":\"(\\\\.|[^\"\\\\])*\"", "\"opencdc4j.invented\":null")
                            .getBytes(UTF_8));
        }

        private @Nullable StructuredData streamed(@Nullable StructuredData row) {
            if (row == null) {
                return null;
            }
            StructuredData.Builder sent = row.toBuilder();
            table.columns().stream()
                    .filter(column -> !table.streams(column))
                    .forEach(column -> sent.unavailable(column.name()));
            return sent.build();
        }
    }
}
