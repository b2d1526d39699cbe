package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.ReplicaIdentity;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.table.Values;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Geometry;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.Point;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random catalogs of names that Java dislikes, and rows for them. */
final class Awkward {
    private static final List<String> WORDS = List.of(
            ("class int null true _ __ yield record var enum hashCode hash_code to_string getClass wait equals values"
                            + " key Key keyValues of builder to_builder row change this get field fields label name"
                            + " TABLE table tables DEFINITION definition catalog c_a_t_a_l_o_g string object list map set"
                            + " long column column_type database default nullable null_marked override converters copies"
                            + " objects image typed_table row_key instant duration uuid u_u_i_d java dev org com a A x"
                            + " user_id userId USER_ID userid 1 2024 2fa con nul gr\u00f6\u00dfe grosse \u540d\u524d \u0130d"
                            + " \u0131d \u01c6 \ud835\udc9c \ud83d\ude00 e\u0301 \u0301 \u0663 $ $L $1 + - a+ a- ? */ /* \\u000a"
                            + " \\ \" ' { @deprecated <b> & a.b %s \u2028 \u0085 \u202e \u00ad \n \r \t \0")
                    .split(" "));

    private final Random random;

    Awkward(long seed) {
        random = new Random(seed);
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    private String name() {
        return oneIn(4) ? pick(WORDS) + pick(List.of("_", " ", "")) + pick(WORDS) : pick(WORDS);
    }

    private List<String> names(int most) {
        return Stream.generate(this::name)
                .limit(1 + random.nextInt(most))
                .distinct()
                .toList();
    }

    Catalog catalog(int tables) {
        return Catalog.of(Stream.generate(
                        () -> TableName.of(oneIn(3) ? pick(List.of("public", "sales", "a.b")) : null, name()))
                .distinct()
                .limit(tables)
                .map(this::table)
                .toList());
    }

    private Table table(TableName name) {
        Table.Builder table = Table.named(name.schema(), name.name()).comment(name() + name());
        if (oneIn(2)) {
            table.database(Database.POSTGRESQL);
        }
        List<Column> columns = columns(12, 0);
        columns.forEach(table::column);
        table.key(columns.stream().filter(column -> oneIn(4)).map(Column::name).toArray(String[]::new));
        table.replicaIdentity(
                pick(List.of(ReplicaIdentity.values())), columns.get(0).name());
        if (oneIn(4)) {
            table.droppedColumn(column("dropped " + name(), 0)).alias(TableName.of("old", "once " + name()));
        }
        return table.build();
    }

    private List<Column> columns(int most, int depth) {
        return names(most).stream().map(name -> column(name, depth)).toList();
    }

    private Column column(String name, int depth) {
        ColumnType type = type(depth);
        Column column =
                Column.of(name, type, oneIn(2) ? name() : "").withComment(oneIn(2) ? name() + "\n" + name() : "");
        column = oneIn(2) ? column.notNull() : column;
        column = oneIn(8) ? column.withDefault(new Default.Constant(value(type))) : column;
        column = oneIn(12) ? column.withBackfill(oneIn(2) ? Default.NONE : new Default.Expression(name())) : column;
        return oneIn(12) ? column.formerly("former " + name()).formerlyOfType(ColumnType.INT16) : column;
    }

    private ColumnType type(int depth) {
        return switch (random.nextInt(depth < 2 ? 14 : 11)) {
            case 0 -> new ColumnType.Int(pick(List.of(8, 16, 24, 32, 64)), oneIn(2));
            case 1 -> oneIn(2) ? new ColumnType.Decimal(12, 2) : new ColumnType.Decimal(null, null);
            case 2 ->
                oneIn(2) ? new ColumnType.Text(oneIn(2) ? null : 80) : new ColumnType.Binary(oneIn(2) ? null : 80);
            case 3 -> new ColumnType.BitString(pick(List.of(1, 3)), oneIn(2));
            case 4 -> new Temporal(pick(List.of(Temporal.Kind.values())), 6);
            case 5 -> new ColumnType.Enumeration(oneIn(2) ? name() : null, labels());
            case 6 -> new ColumnType.LabelSet(names(5));
            case 11 -> new ColumnType.ListOf(type(depth + 1));
            case 12 -> new ColumnType.MapOf(type(depth + 1));
            case 13 -> new ColumnType.Struct(columns(4, depth + 1));
            default ->
                pick(Stream.of(Simple.values())
                        .filter(type -> type != Simple.OPAQUE)
                        .toList());
        };
    }

    private List<String> labels() {
        List<String> labels = new ArrayList<>(names(6));
        labels.addAll(
                oneIn(3) ? List.of("", "empty", " ") : List.of(labels.get(0).toUpperCase(Locale.ROOT)));
        return labels.stream().distinct().toList();
    }

    /** A value for each column, as events hold them. */
    Map<String, Object> row(List<Column> columns) {
        Map<String, Object> row = new LinkedHashMap<>();
        columns.forEach(column -> row.put(column.name(), column.nullable() && oneIn(4) ? null : value(column.type())));
        return row;
    }

    private Object value(ColumnType type) {
        if (type instanceof Simple simple) {
            return simpleValue(simple);
        } else if (type instanceof ColumnType.Int integer) {
            return Values.fit(type, (long) random.nextInt(integer.unsigned() ? 0 : -128, 128));
        } else if (type instanceof ColumnType.Decimal) {
            return BigDecimal.valueOf(random.nextInt(), 2);
        } else if (type instanceof ColumnType.Binary) {
            return Bytes.ofUtf8(name());
        } else if (type instanceof ColumnType.BitString bits) {
            return new Bits((oneIn(2) ? "1" : "0").repeat(bits.length()));
        } else if (type instanceof Temporal temporal) {
            return time(temporal.kind());
        } else if (type instanceof ColumnType.Enumeration enumeration) {
            return pick(enumeration.labels());
        } else if (type instanceof ColumnType.LabelSet set) {
            return set.labels().stream().filter(label -> oneIn(2)).collect(Collectors.joining(","));
        } else if (type instanceof ColumnType.ListOf list) {
            return Stream.generate(() -> oneIn(4) ? null : value(list.element()))
                    .limit(random.nextInt(3))
                    .toList();
        } else if (type instanceof ColumnType.MapOf map) {
            return oneIn(3)
                    ? Map.of()
                    : row(names(2).stream()
                            .map(name -> Column.of(name, map.value()))
                            .toList());
        }
        return type instanceof ColumnType.Struct struct ? row(struct.fields()) : name();
    }

    private Object time(Temporal.Kind kind) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(random.nextInt(), random.nextInt(1000) * 1000, ZoneOffset.UTC);
        return switch (kind) {
            case TIME -> oneIn(4) ? LocalTime.MAX : time.toLocalTime();
            case TIME_TZ -> time.toLocalTime().atOffset(ZoneOffset.UTC);
            case TIMESTAMP -> oneIn(4) ? LocalDateTime.MIN : time;
            case TIMESTAMP_TZ -> oneIn(4) ? Instant.MAX : time.toInstant(ZoneOffset.UTC);
            case DURATION -> Duration.ofMillis(random.nextInt());
        };
    }

    private Object simpleValue(Simple type) {
        return switch (type) {
            case BOOLEAN -> oneIn(2);
            case TINY_BOOLEAN -> Byte.valueOf((byte) random.nextInt(2));
            case FLOAT -> pick(List.of(Float.NaN, -0f, 0.1f, Float.MAX_VALUE));
            case DOUBLE -> pick(List.of(Double.NEGATIVE_INFINITY, -0d, 0.1, Double.MIN_VALUE));
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case DATE -> oneIn(4) ? LocalDate.MAX : LocalDate.ofEpochDay(random.nextInt(-800_000, 30_000));
            case YEAR -> Integer.valueOf(random.nextInt(1901, 2156));
            case INTERVAL -> new Interval(random.nextInt(-20, 20), random.nextInt(40), random.nextInt());
            case POINT -> new Point(random.nextInt(9), -0.5);
            case GEOMETRY -> Geometry.parse("SRID=4326;POINT(1 2)");
            case JSON, XML, OPAQUE -> name();
            case ANY -> oneIn(2) ? name() : List.of(random.nextLong(), true);
        };
    }
}
