package dev.opencdc4j.it;

import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Values;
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
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** Random column types of one database, and values of them; about one in thirty is an extreme. */
final class RandomValues {
    private final Random random;
    private final boolean postgres;

    RandomValues(Random random, boolean postgres) {
        this.random = random;
        this.postgres = postgres;
    }

    ColumnType type() {
        int digits = pick(0, 3, 6);
        ColumnType shared = pick(
                ColumnType.INT16,
                ColumnType.INT32,
                ColumnType.INT64,
                ColumnType.TEXT,
                ColumnType.BINARY,
                Simple.FLOAT,
                Simple.DOUBLE,
                Simple.DATE,
                Simple.JSON,
                Simple.UUID,
                Simple.GEOMETRY,
                new ColumnType.Decimal(12, 2),
                new ColumnType.Decimal(40, 10),
                new ColumnType.BitString(1, false),
                new ColumnType.BitString(12, false),
                new ColumnType.Enumeration(null, List.of("a", "b, c")),
                new Temporal(Temporal.Kind.TIMESTAMP, digits),
                new Temporal(Temporal.Kind.TIMESTAMP_TZ, digits));
        ColumnType own = postgres
                ? pick(
                        Simple.BOOLEAN,
                        Simple.INTERVAL,
                        Simple.POINT,
                        Simple.XML,
                        Simple.ANY,
                        new ColumnType.Decimal(null, null),
                        new ColumnType.BitString(20, true),
                        new ColumnType.MapOf(ColumnType.TEXT),
                        new ColumnType.ListOf(shared),
                        new Temporal(Temporal.Kind.TIME, digits),
                        new Temporal(Temporal.Kind.TIME_TZ, digits),
                        new ColumnType.Struct(List.of(Column.of("x", shared), Column.of("y", ColumnType.TEXT))))
                : pick(
                        Simple.TINY_BOOLEAN,
                        Simple.YEAR,
                        ColumnType.INT8,
                        new ColumnType.Int(32, true),
                        new ColumnType.Int(64, true),
                        new ColumnType.LabelSet(List.of("a", "b")),
                        new Temporal(Temporal.Kind.DURATION, digits));
        return random.nextInt(5) < 3 ? shared : own;
    }

    Object of(ColumnType type) {
        if (type instanceof Simple simple) {
            return simple(simple);
        } else if (type instanceof ColumnType.Int integer) {
            BigInteger number = new BigInteger(integer.bits(), random);
            return Values.fit(
                    type, integer.unsigned() ? number : number.subtract(BigInteger.TWO.pow(integer.bits() - 1)));
        } else if (type instanceof ColumnType.Decimal decimal) {
            BigInteger digits = new BigInteger(decimal.precision() == null ? 90 : 3 * decimal.precision(), random);
            BigDecimal number = new BigDecimal(
                    random.nextBoolean() ? digits : digits.negate(),
                    decimal.scale() == null ? random.nextInt(9) : decimal.scale());
            return postgres && extreme() ? Double.NaN : number;
        } else if (type instanceof Temporal temporal) {
            return temporal(temporal);
        } else if (type instanceof ColumnType.Binary) {
            byte[] bytes = new byte[random.nextInt(6)];
            random.nextBytes(bytes);
            return Bytes.of(bytes);
        } else if (type instanceof ColumnType.BitString bits) {
            return Bits.of(new BigInteger(bits.length(), random), bits.varying() && !extreme() ? 0 : bits.length());
        } else if (type instanceof ColumnType.Enumeration enumeration) {
            return enumeration.labels().get(random.nextInt(2));
        } else if (type instanceof ColumnType.LabelSet) {
            return pick("", "a", "a,b");
        } else if (type instanceof ColumnType.ListOf list) {
            return Arrays.asList(of(list.element()), null, of(list.element())).subList(0, random.nextInt(4));
        } else if (type instanceof ColumnType.MapOf) {
            return pick(Map.of(), Map.of("k", text()), Map.of("$date", text()));
        } else if (type instanceof ColumnType.Struct struct) {
            return Map.of("x", of(struct.fields().get(0).type()), "y", text());
        }
        return text();
    }

    private Object simple(Simple type) {
        return switch (type) {
            case BOOLEAN -> random.nextBoolean();
            case TINY_BOOLEAN -> (byte) random.nextInt(3);
            case FLOAT -> extreme() ? pick(Float.NaN, Float.MIN_VALUE, -0f) : (Object) (random.nextFloat() * 1e5f);
            case DOUBLE ->
                extreme() ? pick(Double.NEGATIVE_INFINITY, Double.MAX_VALUE, -0d, 5d) : (Object) random.nextGaussian();
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case JSON -> postgres ? "{\"b\": 1.10}" : "{\"b\":1.10}"; // MySQL keeps no spaces.
            case DATE ->
                extreme()
                        ? pick(LocalDate.MAX, LocalDate.MIN, LocalDate.of(-43, 3, 15))
                        : LocalDate.ofEpochDay(random.nextInt(60_000) - 30_000);
            case YEAR -> 1901 + random.nextInt(200);
            case INTERVAL -> new Interval(extreme() ? 14 : 0, extreme() ? -3 : 0, random.nextInt() * 1000L);
            case POINT -> new Point(random.nextGaussian(), random.nextInt());
            case GEOMETRY -> Geometry.parse(pick("POINT(1.5 -2)", "SRID=4326;LINESTRING(0 0,1 1)"));
            case ANY ->
                pick(
                        text(),
                        5L,
                        (short) 5,
                        2.5,
                        Map.of("n", List.of(1, "two")),
                        LocalDate.EPOCH,
                        new BigDecimal("1.50"));
            case XML, OPAQUE -> "<a/>";
        };
    }

    private Object temporal(Temporal type) {
        long unit = BigInteger.TEN.pow(9 - type.precision()).longValueExact();
        LocalTime time = LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L) / unit * unit);
        LocalDateTime timestamp =
                LocalDate.ofEpochDay(random.nextInt(60_000) - 30_000).atTime(time);
        return switch (type.kind()) {
            case TIME -> extreme() ? LocalTime.MAX : time;
            case TIME_TZ -> time.atOffset(ZoneOffset.UTC);
            case TIMESTAMP -> extreme() ? pick(LocalDateTime.MAX, LocalDateTime.MIN) : timestamp;
            case TIMESTAMP_TZ -> extreme() ? pick(Instant.MAX, Instant.MIN) : timestamp.toInstant(ZoneOffset.UTC);
            case DURATION -> Duration.ofNanos(time.toNanoOfDay()).multipliedBy(extreme() ? -30 : 1);
        };
    }

    private String text() {
        return extreme() ? "__debezium_unavailable_value" : pick("", "plain", "1234", "null", "q\" \\ <é> \u2028 😀\n");
    }

    private boolean extreme() {
        return random.nextInt(30) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
