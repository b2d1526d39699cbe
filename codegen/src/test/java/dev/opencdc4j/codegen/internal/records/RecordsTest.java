package dev.opencdc4j.codegen.internal.records;

import static dev.opencdc4j.codegen.internal.records.Compiled.USUAL;
import static dev.opencdc4j.table.Database.MYSQL;
import static dev.opencdc4j.table.Database.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.TableName;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordsTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden");

    @TempDir
    Path folder;

    private Generator generator(Database database, String sql) {
        return Generator.of(Compiled.read(folder, database, sql), USUAL);
    }

    private static Generator shop() {
        return Generator.of(Sources.read(List.of(GOLDEN.resolve("shop.sql")), null), USUAL);
    }

    private static List<String> componentTypes(Class<?> record) {
        return Stream.of(record.getRecordComponents())
                .map(component -> component.getAnnotatedType().toString().replaceAll("(\\w+\\.)+|\\(\\)", ""))
                .toList();
    }

    /** After a change that is meant: {@code -Dgolden.update}. */
    @Test
    void theSampleInTheManualIsWhatIsGenerated() throws IOException {
        for (var source : shop().sources().entrySet()) {
            Path golden = GOLDEN.resolve(Path.of(source.getKey()).getFileName());
            if (System.getProperty("golden.update") != null) {
                Files.writeString(golden, source.getValue());
            }
            assertThat(source.getValue()).isEqualTo(Files.readString(golden)).doesNotContain(" \n");
        }
    }

    @Test
    void postgresTypes() {
        Compiled compiled = Compiled.of(generator(POSTGRESQL, """
                CREATE TYPE mood AS ENUM ('sad', 'glad');
                CREATE TABLE t (a smallint NOT NULL, b int, c bigint NOT NULL, d numeric NOT NULL, e real NOT NULL,
                    f boolean NOT NULL, g uuid NOT NULL, h date NOT NULL, i time NOT NULL, j timetz NOT NULL,
                    k timestamp NOT NULL, l timestamptz NOT NULL, m interval NOT NULL, n bytea NOT NULL, o jsonb,
                    p int[] NOT NULL, q hstore, r mood NOT NULL, s bit(1) NOT NULL, t varbit NOT NULL, u point NOT NULL);
                CREATE TABLE u (moods mood[]);
                """));
        assertThat(componentTypes(compiled.type("T")))
                .containsExactly(
                        "short",
                        "@Nullable Integer",
                        "long",
                        "BigDecimal",
                        "float",
                        "boolean",
                        "UUID",
                        "LocalDate",
                        "LocalTime",
                        "OffsetTime",
                        "LocalDateTime",
                        "Instant",
                        "Interval",
                        "Bytes",
                        "@Nullable String",
                        "List<@Nullable Integer>",
                        "@Nullable Map<String, @Nullable String>",
                        "Mood",
                        "boolean",
                        "Bits",
                        "Point");
        assertThat(componentTypes(compiled.type("U"))).containsExactly("@Nullable List<@Nullable Mood>");
    }

    @Test
    void mySqlTypes() {
        Compiled compiled = Compiled.of(generator(MYSQL, """
                CREATE TABLE t (a tinyint(1) NOT NULL, b tinyint NOT NULL, c tinyint unsigned NOT NULL,
                    d int unsigned NOT NULL, e bigint unsigned NOT NULL, f time NOT NULL, g datetime NOT NULL,
                    h timestamp NOT NULL, i year NOT NULL, size enum('s', 'l') NOT NULL, flags set('a', 'b') NOT NULL);
                """));
        assertThat(componentTypes(compiled.type("T")))
                .containsExactly(
                        "boolean",
                        "byte",
                        "short",
                        "long",
                        "BigInteger",
                        "Duration",
                        "LocalDateTime",
                        "Instant",
                        "int",
                        "T$Size",
                        "Set<T$Flags>");
    }

    @Test
    void aBuilderStartsFromDefaultsAndARecordKeepsItsOwnCollections() {
        Object result = Compiled.run(shop(), """
                List<String> tags = new ArrayList<>(Arrays.asList("gift", null));
                Orders built = Orders.builder().set(Orders.ID, 7L).set(Orders.TOTAL, new BigDecimal("19.9"))
                        .set(Orders.PLACED_AT, Instant.EPOCH).build();
                Orders made = new Orders(7, OrderStatus.IN_TRANSIT, BigDecimal.ONE, Instant.EPOCH, tags, null);
                tags.clear();
                return Arrays.asList(built.status().label(), built.total(), built.terms(), made.tags(),
                        built.toBuilder().set(Orders.TERMS, "net 30").build().terms(),
                        Orders.Key.of(Orders.TABLE.delete(made)).equals(built.key()), built.key().keyValues());
                """);
        assertThat(result)
                .isEqualTo(Arrays.asList(
                        "new",
                        new BigDecimal("19.90"),
                        null,
                        Arrays.asList("gift", null),
                        "net 30",
                        true,
                        List.of(7L)));
    }

    @Test
    void aRowLacksNoValue() {
        Compiled compiled = Compiled.of(shop());
        assertThatThrownBy(() -> compiled.table("Orders").builder().build())
                .hasMessageContainingAll("orders", "[id, total, placed_at]");
        assertThatThrownBy(() ->
                        compiled.type("Orders").getConstructors()[0].newInstance(1L, null, null, null, null, null))
                .hasRootCauseMessage("status");
    }

    @Test
    void columnsThatAreNeverStreamedAreLeftOutAndTheUserIsTold() {
        Generator generator = generator(POSTGRESQL, """
                CREATE TYPE pair AS (x int, y int);
                CREATE TABLE t (a int, twice int GENERATED ALWAYS AS (a * 2) STORED PRIMARY KEY, area pair);
                """);
        Compiled compiled = Compiled.of(generator);
        assertThat(compiled.table("T").fields()).hasToString("[a]");
        assertThat(compiled.table("T").table().columns()).hasSize(3);
        assertThat(compiled.type("T").getClasses()).isEmpty();
        assertThat(generator.warnings())
                .satisfiesExactly(
                        twice -> assertThat(twice).contains("table t, column twice", "generated", "keepUnstreamed"),
                        area -> assertThat(area).contains("table t, column area", "pair"));
    }

    @Test
    void partitionsShareTheirParentsRecord() {
        Generator generator = generator(POSTGRESQL, """
                CREATE TABLE events (id int) PARTITION BY RANGE (id);
                CREATE TABLE events_1 PARTITION OF events FOR VALUES FROM (0) TO (10);
                """);
        assertThat(generator.sources()).containsOnlyKeys("com/example/Events.java", "com/example/Tables.java");
        assertThat(Compiled.of(generator).table("Events").table().matches(TableName.of("public", "events_1")))
                .isTrue();
    }

    @Test
    void commentsStayText() {
        Generator generator = generator(POSTGRESQL, """
                CREATE TABLE t (a int);
                COMMENT ON TABLE t IS 'ends */ here \\u000a @deprecated <b> & $L';
                """);
        assertThat(generator.sources().get("com/example/T.java"))
                .contains("ends *&#47; here &#92;u000a &#64;deprecated &lt;b&gt; &amp; $L");
    }
}
