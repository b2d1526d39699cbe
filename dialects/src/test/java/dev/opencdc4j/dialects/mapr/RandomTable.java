package dev.opencdc4j.dialects.mapr;

import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Geometry;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.Point;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;

/** A table with columns of any type, and changes to it whose values include each type's extremes. */
final class RandomTable {
    private static final Instant MICROS = Instant.parse("2024-02-29T13:14:15.123456Z");

    private record Domain(ColumnType type, List<?> values) {}

    private static final List<Domain> SINGLE = List.of(
            domain(Simple.BOOLEAN, true, false),
            domain(Simple.TINY_BOOLEAN, (byte) 0, (byte) 2),
            domain(Simple.FLOAT, 0.1f, -0f, Float.NaN, Float.MIN_VALUE, Float.NEGATIVE_INFINITY),
            domain(Simple.DOUBLE, 0.1 + 0.2, -0d, 1e21, 0x1p62, Double.NaN, Double.MIN_VALUE, Double.POSITIVE_INFINITY),
            domain(Simple.UUID, new UUID(1, -2), new UUID(3, 4)),
            domain(Simple.JSON, "{\"$date\": 1}", "null"),
            domain(Simple.XML, "<a/>", ""),
            domain(
                    Simple.DATE,
                    LocalDate.MIN,
                    LocalDate.MAX,
                    LocalDate.of(-44, 3, 15),
                    LocalDate.of(5874897, 12, 31),
                    LocalDate.of(99999999, 1, 1)),
            domain(Simple.YEAR, 0, 2155),
            domain(
                    Simple.INTERVAL,
                    new Interval(1, -2, 3),
                    new Interval(0, 0, -5000),
                    new Interval(0, 0, Long.MAX_VALUE)),
            domain(Simple.POINT, new Point(1.5, -2), new Point(Double.NaN, 0)),
            domain(Simple.GEOMETRY, Geometry.parse("SRID=4326;POINT(1 2)"), Geometry.parse("LINESTRING(0 0,1 1)")),
            domain(Simple.OPAQUE, "(1,a)", ""),
            domain(ColumnType.INT8, Byte.MIN_VALUE, Byte.MAX_VALUE),
            domain(new ColumnType.Int(8, true), (short) 0, (short) 255),
            domain(new ColumnType.Int(24, false), -8388608, 1),
            domain(ColumnType.INT64, Long.MIN_VALUE, Long.MAX_VALUE, 1L),
            domain(new ColumnType.Int(64, true), BigInteger.ONE, new BigInteger("18446744073709551615")),
            domain(new ColumnType.Decimal(10, 2), new BigDecimal("19.90"), new BigDecimal("0.00"), Double.NaN),
            domain(
                    new ColumnType.Decimal(null, null),
                    new BigDecimal("1.0E-30"),
                    new BigDecimal("1000"),
                    Double.NEGATIVE_INFINITY),
            domain(ColumnType.TEXT, "", "NaN", "[1]", "a\",\"b", "é😀\n"),
            domain(ColumnType.BINARY, Bytes.EMPTY, Bytes.of(new byte[] {0, -1})),
            domain(new ColumnType.BitString(null, true), new Bits(""), new Bits("001"), new Bits("1")),
            domain(
                    new Temporal(Temporal.Kind.TIME, 6),
                    LocalTime.MAX,
                    LocalTime.MIN,
                    LocalTime.of(1, 2, 3, 4000),
                    LocalTime.of(1, 2, 0, 50_000_000)),
            domain(new Temporal(Temporal.Kind.TIME_TZ, 6), OffsetTime.MAX, OffsetTime.parse("01:02:03.000004Z")),
            domain(
                    new Temporal(Temporal.Kind.TIMESTAMP, 6),
                    LocalDateTime.MIN,
                    LocalDateTime.MAX,
                    LocalDateTime.of(12020, 1, 1, 0, 0),
                    LocalDateTime.ofInstant(MICROS, ZoneOffset.UTC)),
            domain(
                    new Temporal(Temporal.Kind.TIMESTAMP_TZ, 6),
                    Instant.MIN,
                    Instant.MAX,
                    Instant.ofEpochMilli(-1),
                    MICROS),
            domain(
                    new Temporal(Temporal.Kind.DURATION, 6),
                    Duration.ofHours(-838),
                    Duration.ofNanos(-1000),
                    Duration.ofMillis(-1)),
            domain(new ColumnType.Enumeration(null, List.of("a", "b")), "a", "b"),
            domain(new ColumnType.LabelSet(List.of("a", "b")), "", "a,b"));

    private static final Domain ANY =
            domain(Simple.ANY, "a", 1L, 1, 1.5, 1.5f, new BigDecimal("1E+3"), Map.of("a", List.of((short) 1)));

    final Table table;
    private final Random random;
    private final Map<String, Domain> domains = new LinkedHashMap<>();

    RandomTable(int seed) {
        random = new Random(seed);
        List<String> key = List.of(List.of("id"), List.of("_id"), List.of("b", "a"), List.of("a", "_id"))
                .get(seed % 4);
        key.forEach(name -> domains.put(name, anyDomain(1, true)));
        List.of("$date", "a.b", "", "c[0]", "v").forEach(name -> domains.put(name, anyDomain(2, false)));
        Table.Builder builder = Table.named("t").key(key.toArray(String[]::new));
        domains.forEach((name, domain) -> builder.column(Column.of(name, domain.type)));
        table = builder.build();
    }

    private static Domain domain(ColumnType type, Object... values) {
        return new Domain(type, List.of(values));
    }

    private Domain anyDomain(int depth, boolean key) {
        if (depth == 0 || random.nextInt(4) > 0) {
            return !key && random.nextInt(20) == 0 ? ANY : pick(SINGLE);
        }
        Domain inner = anyDomain(depth - 1, key);
        Object value = pick(inner.values);
        return switch (random.nextInt(3)) {
            case 0 -> domain(new ColumnType.ListOf(inner.type), List.of(), inner.values, Arrays.asList(value, null));
            case 1 ->
                domain(new ColumnType.MapOf(inner.type), Map.of(), new TreeMap<>(Map.of("$time", value, "k", value)));
            default -> domain(new ColumnType.Struct(List.of(Column.of("f", inner.type))), Map.of(), Map.of("f", value));
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A change to a table that has these rows. */
    ChangeRecord change(List<StructuredData> rows) {
        StructuredData.Builder next = StructuredData.builder();
        domains.forEach((name, domain) ->
                next.put(name, !table.key().contains(name) && random.nextInt(6) == 0 ? null : pick(domain.values)));
        if (rows.isEmpty() || random.nextInt(3) == 0) {
            return Mapr.change(pick(List.of(Operation.CREATE, Operation.SNAPSHOT)), null, null, next.build());
        }
        StructuredData old = pick(rows);
        int choice = random.nextInt(4);
        if (choice == 0) {
            return Mapr.change(Operation.DELETE, null, old, null);
        } else if (choice == 1) {
            return Mapr.change(
                    Operation.UPDATE, null, old, next.unavailable("v").build());
        }
        table.key().forEach(name -> next.put(name, old.get(name)));
        return Mapr.change(
                Operation.UPDATE, null, null, (choice == 2 ? next.unavailable("v") : next.remove("a.b")).build());
    }
}
