package dev.opencdc4j.it;

import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.FieldPath;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A random table and a history of it, the same for the same seed. */
final class RandomChanges {
    final Table table;
    final List<Event> events = new ArrayList<>();
    /** The rows at the end, kept here without the code under test. */
    final List<StructuredData> rows = new ArrayList<>();

    private final Random random;
    private final RandomValues values;
    private final boolean postgres;
    private long nextKey = 1;

    RandomChanges(long seed) {
        random = new Random(seed);
        random.nextLong();
        postgres = random.nextBoolean();
        values = new RandomValues(random, postgres);
        table = table();
        for (int i = 0; i < 12; i++) {
            step();
        }
    }

    private Table table() {
        Table.Builder builder = Table.named(postgres ? "public" : "shop", "things")
                .database(postgres ? Database.POSTGRESQL : Database.MYSQL);
        int keyColumns = random.nextInt(8) == 0 ? 0 : 1 + random.nextInt(4) / 3;
        List<String> key = List.of("id", "part").subList(0, keyColumns);
        key.forEach(name -> builder.column(Column.of(name, random.nextBoolean() ? ColumnType.INT64 : ColumnType.TEXT)
                .notNull()));
        List<String> names = List.of("a", "first name", "größe", "op", "payload", "a.b", "schema");
        for (int i = random.nextInt(4); i >= 0; i--) {
            Column column = Column.of(names.get(random.nextInt(names.size())) + (i == 0 ? "" : i), values.type());
            builder.column(random.nextBoolean() ? column : column.notNull());
        }
        return builder.key(key.toArray(String[]::new)).build();
    }

    private void step() {
        int choice = rows.isEmpty() ? 0 : random.nextInt(60);
        boolean keyed = !table.key().isEmpty();
        if (choice < 24) {
            StructuredData row = changed(StructuredData.of(Map.of()), column -> true);
            rows.add(row);
            add(events.isEmpty() ? Operation.SNAPSHOT : Operation.CREATE, row, Change.of(null, row));
        } else if (choice == 24) {
            rows.clear();
            events.add(new Truncate(metadata()));
        } else if (choice < 36) {
            StructuredData old = rows.remove(random.nextInt(rows.size()));
            int sent = keyed ? random.nextInt(3) : 0;
            add(
                    Operation.DELETE,
                    old,
                    Change.of(sent == 0 ? old : sent == 1 && postgres ? keeping(old, this::isKey) : null, null));
        } else {
            update(rows.remove(random.nextInt(rows.size())), keyed ? choice : 36);
        }
    }

    private void update(StructuredData old, int choice) {
        Column last = table.columns().get(table.columns().size() - 1);
        StructuredData row = changed(old, column -> choice == 57 ? isKey(column) : column.equals(last));
        rows.add(row);
        Change change;
        if (choice == 59) {
            change = Change.of(new Patch(
                    List.of(new Patch.Step(Patch.Action.SET, FieldPath.of(last.name()), row.get(last.name())))));
        } else if (choice == 58 && postgres) {
            change = Change.of(null, keeping(row, column -> isKey(column) || column.equals(last)));
        } else {
            change = Change.of(choice < 48 || choice == 57 ? old : null, row);
        }
        add(Operation.UPDATE, row, change);
    }

    private StructuredData changed(StructuredData row, Predicate<Column> columns) {
        StructuredData.Builder next = row.toBuilder();
        table.columns().stream().filter(columns).forEach(column -> next.put(column.name(), value(column)));
        return next.build();
    }

    private @Nullable Object value(Column column) {
        if (isKey(column)) {
            return column.type().equals(ColumnType.TEXT) ? "k-" + nextKey++ : (Object) nextKey++;
        }
        return column.nullable() && random.nextInt(4) == 0 ? null : values.of(column.type());
    }

    private StructuredData keeping(StructuredData row, Predicate<Column> sent) {
        StructuredData.Builder part = row.toBuilder();
        table.columns().stream().filter(sent.negate()).forEach(column -> part.unavailable(column.name()));
        return part.build();
    }

    private boolean isKey(Column column) {
        return table.key().contains(column.name());
    }

    private void add(Operation operation, StructuredData row, Change change) {
        StructuredData.Builder key = StructuredData.builder();
        table.key().forEach(name -> key.put(name, row.get(name)));
        events.add(ChangeRecord.of(operation, metadata(), table.key().isEmpty() ? null : key.build(), change));
    }

    private Metadata metadata() {
        long offset = 1000 + 100L * events.size();
        return Metadata.builder()
                .table(postgres ? new TableName("shop", "public", "things") : new TableName("shop", null, "things"))
                .log(postgres ? LogPosition.ofLsn(offset) : new LogPosition("binlog.000007", offset, events.size() % 2))
                .put(MetadataKey.CONNECTOR, postgres ? "postgresql" : "mysql")
                .put(MetadataKey.CREATED_AT, Instant.ofEpochSecond(1_700_000_000L + events.size()))
                .build();
    }
}
