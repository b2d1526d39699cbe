package dev.opencdc4j.dialects.mapr;

import static dev.opencdc4j.model.ColumnState.ABSENT;

import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.dialects.internal.rows.TableNames;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.FieldPath;
import dev.opencdc4j.model.Patch.Action;
import dev.opencdc4j.model.Patch.Step;
import dev.opencdc4j.model.RowLayout;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.table.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/** How the rows of one table, which the catalog may not know, are documents. It is safe to share between threads. */
final class Documents {
    private static final int CACHED_CHARACTERS = 1 << 16;
    private static final int CACHED_FIELDS = 1 << 12;

    final @Nullable TableName name;
    final @Nullable Table table;
    final Ids ids;

    /** The same without the catalog, for values that are not decoded. */
    final Documents untyped;

    /** The topic of the table's messages, which is all that names it. */
    final @Nullable String topic;

    private final Limits limits;
    private final RowReader rows;
    private final Memo<RowLayout, List<Member>> fields = new Memo<>(CACHED_FIELDS, list -> 1L + list.size());
    private final Memo<String, Target> targets = new Memo<>(CACHED_CHARACTERS, target -> 16L + target.text.length());

    /**
     * Where a field path leads.
     *
     * @param text the path as the event has it
     * @param path the path, which starts at its column's present name
     * @param type the type of the value there
     * @param respelt whether we would write the path differently
     */
    record Target(String text, FieldPath path, ColumnType type, boolean respelt) {}

    /**
     * A top-level field, made ready for writing.
     *
     * @param name its name
     * @param column its column, if the catalog has one
     * @param current whether a column has this name today
     * @param valueClass the class of that column's values
     * @param prepared its name as that of a JSON member
     * @param pathAndSet its path in JSON, followed by the operation that sets it
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Member(
            String name,
            @Nullable Column column,
            boolean current,
            Class<?> valueClass,
            byte[] prepared,
            byte[] pathAndSet) {}

    private Documents(@Nullable TableName name, @Nullable Table table, Json json) {
        this.name = name;
        this.table = table;
        this.topic = name == null ? null : TableNames.topic(MaprProvider.NAME, name);
        this.limits = json.limits();
        this.ids = new Ids(this, table == null ? List.of() : table.key(), json);
        this.rows = new RowReader(json, this::member, ids.layout.names());
        this.untyped = table == null ? this : new Documents(name, null, json);
    }

    /** Finds, and remembers, the documents of each table name. */
    static Function<@Nullable TableName, Documents> finder(Catalog catalog, Json json) {
        Documents unnamed = new Documents(null, null, json);
        Memo<TableName, Documents> known = new Memo<>(1024);
        Function<TableName, Documents> find =
                name -> new Documents(name, catalog.find(name).orElse(null), json);
        return name -> name == null ? unnamed : known.get(name, find);
    }

    @Nullable
    Column column(String field) {
        return table == null ? null : table.explain(field).orElse(null);
    }

    ColumnType typeOf(String field) {
        Column column = column(field);
        return column == null ? Simple.ANY : column.type();
    }

    ColumnType typeAt(FieldPath path) {
        ColumnType type = typeOf(path.column());
        for (int i = 1; i < path.segments().size(); i++) {
            type = ColumnValues.within(type, path.segments().get(i));
        }
        return type;
    }

    /** The fields of rows of this layout, slot by slot. */
    List<Member> fields(RowLayout layout) {
        return fields.get(layout, key -> key.names().stream().map(this::field).toList());
    }

    /** Whether a row has a value or NULL in every slot, and a slot for every column. */
    boolean isComplete(StructuredData row) {
        List<Member> members = fields(row.layout());
        int columns = 0;
        for (int slot = 0; slot < members.size(); slot++) {
            if (row.cell(slot) instanceof ColumnState) {
                return false;
            }
            columns += members.get(slot).current ? 1 : 0;
        }
        return table == null || columns == table.columns().size();
    }

    private Member field(String field) {
        JsonOut out = JsonOut.plain(field.length() + 8);
        return new Member(
                field,
                column(field),
                table != null && table.indexOf(field) >= 0,
                Values.classOf(typeOf(field)),
                out.prepare(field),
                out.string(PathSyntax.print(FieldPath.of(field)))
                        .name(Names.FIELD_OP)
                        .string(Names.of(Action.SET))
                        .toBytes());
    }

    Target target(String text) {
        return targets.get(text, this::resolve);
    }

    /** A patch is applied to a row of today's table, where a column's former name would miss it. */
    private Target resolve(String text) {
        List<Object> segments = new ArrayList<>(PathSyntax.parse(text, limits).segments());
        Column column = column((String) segments.get(0));
        if (column != null) {
            segments.set(0, column.name());
        }
        FieldPath path = new FieldPath(segments);
        return new Target(text, path, typeAt(path), !PathSyntax.print(path).equals(text));
    }

    /** The typed fields of the document at the parser's current token. Key columns that it lacks are unavailable. */
    StructuredData read(JsonParser parser) {
        return rows.read(parser);
    }

    @Nullable
    StructuredData readOrNull(JsonParser parser) {
        return rows.readOrNull(parser);
    }

    /** The same for a document that came before its path, and so was read as any other value. */
    StructuredData typed(Map<String, @Nullable Object> stored) {
        limits.checkColumns(stored.size());
        StructuredData.Builder document = StructuredData.builder();
        ids.layout.names().forEach(document::unavailable);
        stored.forEach((field, value) -> {
            try {
                document.put(field, value == null ? null : ColumnValues.typed(typeInDocument(field), value, limits));
            } catch (OpenCdcException e) {
                throw e.inColumn(field);
            }
        });
        return document.build();
    }

    /** A document's id is text or bytes, whatever the column of that name is. */
    private ColumnType typeInDocument(String field) {
        return field.equals(Names.ID) ? Simple.ANY : typeOf(field);
    }

    private RowReader.Member member(String field) {
        ColumnType type = typeInDocument(field);
        return new RowReader.Member(
                field,
                parser -> ColumnValues.typed(type, Objects.requireNonNull(ExtendedJson.read(parser, limits)), limits));
    }

    /** The row of a document that was {@linkplain #read read}: it has the key's columns, and the id only as one. */
    StructuredData rowOf(StructuredData document, Object id, StructuredData key) {
        RowLayout layout = document.layout();
        @Nullable Object[] cells = layout.newCells();
        Arrays.setAll(cells, document::cell);
        int idSlot = layout.slotOf(Names.ID);
        if (idSlot >= 0) {
            requireSame(Names.ID, id, cells[idSlot]);
            cells[idSlot] = ABSENT;
        }
        for (String column : ids.layout.names()) {
            int slot = layout.slotOf(column);
            requireSame(column, key.cell(column), cells[slot]);
            cells[slot] = key.cell(column);
        }
        return layout.adopt(cells);
    }

    /** Whether a step would make a row's key differ from its id. */
    static boolean changesKey(Step step, StructuredData key) {
        Object cell = key.cell(step.path().column());
        return cell == ABSENT
                ? step.path().column().equals(Names.ID)
                : !(step.replacesColumn() && Objects.equals(cell, step.value()));
    }

    private static void requireSame(String column, @Nullable Object byId, @Nullable Object inDocument) {
        if (!(inDocument instanceof ColumnState) && !Objects.equals(byId, inDocument)) {
            throw OpenCdcException.expected(OpenCdcException.excerpt(byId) + ", as the event's _id says", inDocument)
                    .inColumn(column);
        }
    }

    OpenCdcException placed(OpenCdcException e) {
        return name == null ? e : e.inTable(name.qualified());
    }
}
