package dev.opencdc4j.model;

import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.table.TableName;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Metadata that is spelt out: a row of strings and of numbers that are not strings yet, seen as a map of strings. */
final class MetadataEntries extends AbstractMap<String, String> implements Metadata.Facts {
    /** A stream has few lists of names. Its events share their layout, so that writers can plan for it. */
    private static final Memo<Names, Arrangement> ARRANGEMENTS =
            new Memo<>(1 << 20, arrangement -> arrangement.layout.weight() + arrangement.slots.length);

    final StructuredData row;
    private final @Nullable TableName table;

    /** The first {@code count} names of an array, in which a name may come again. */
    private static final class Names {
        final String[] names;
        final int count;

        Names(String[] names, int count) {
            this.names = names;
            this.count = count;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Names that && Arrays.equals(names, 0, count, that.names, 0, that.count);
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (int i = 0; i < count; i++) {
                hash = 31 * hash + names[i].hashCode();
            }
            return hash;
        }
    }

    /** The layout for some names, and the slot of each. */
    private static final class Arrangement {
        final RowLayout layout;
        final int[] slots;

        Arrangement(String[] names) {
            layout = RowLayout.of(new LinkedHashSet<>(Arrays.asList(names)));
            slots = Arrays.stream(names).mapToInt(layout::slotOf).toArray();
        }
    }

    /** The first {@code count} names and values. Of two with one name, the later counts. */
    MetadataEntries(String[] names, Object[] values, int count) {
        Arrangement arrangement = ARRANGEMENTS.get(new Names(names, count));
        if (arrangement == null) {
            String[] own = Arrays.copyOf(names, count);
            arrangement = new Arrangement(own);
            ARRANGEMENTS.put(new Names(own, count), arrangement);
        }
        @Nullable Object[] cells = arrangement.layout.newCells();
        for (int i = 0; i < count; i++) {
            cells[arrangement.slots[i]] = values[i];
        }
        row = arrangement.layout.adopt(cells);
        String name = find(MetadataKey.COLLECTION);
        table = name == null ? null : new TableName(find(MetadataKey.DATABASE), find(MetadataKey.SCHEMA), name);
    }

    <T> @Nullable T find(MetadataKey<T> key) {
        Object cell = row.cell(key.name());
        if (isBlank(cell) && key.otherName != null) {
            cell = row.cell(key.otherName);
        }
        return isBlank(cell) ? null : key.read(Objects.requireNonNull(cell));
    }

    private static boolean isBlank(@Nullable Object cell) {
        return cell == ColumnState.ABSENT || (cell instanceof String text && text.isEmpty());
    }

    @Override
    public @Nullable TableName table() {
        return table;
    }

    @Override
    public @Nullable LogPosition log() {
        Long offset = find(MetadataKey.LOG_OFFSET);
        return offset == null
                ? null
                : new LogPosition(
                        Objects.requireNonNullElse(find(MetadataKey.LOG_FILE), ""),
                        offset,
                        Objects.requireNonNullElse(find(MetadataKey.LOG_ROW), 0L));
    }

    @Override
    public @Nullable Instant createdAt() {
        return find(MetadataKey.CREATED_AT);
    }

    @Override
    public boolean isUndecoded() {
        return containsKey(MetadataKey.UNDECODED.name());
    }

    @Override
    public void describeRest(Metadata.Builder metadata) {
        row.forEachCell(metadata::add);
    }

    @Override
    public @Nullable String get(@Nullable Object name) {
        Object cell = name instanceof String text ? row.cell(text) : ColumnState.ABSENT;
        return cell == ColumnState.ABSENT ? null : String.valueOf(cell);
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return name instanceof String text && row.layout().slotOf(text) >= 0;
    }

    @Override
    public int size() {
        return row.layout().names().size();
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super String> visitor) {
        row.forEachCell((name, cell) -> visitor.accept(name, String.valueOf(cell)));
    }

    @Override
    public Set<String> keySet() {
        return row.layout().nameSet();
    }

    @Override
    public Set<Map.Entry<String, String>> entrySet() {
        Map<String, String> map = new LinkedHashMap<>();
        forEach(map::put);
        return Collections.unmodifiableMap(map).entrySet();
    }
}
