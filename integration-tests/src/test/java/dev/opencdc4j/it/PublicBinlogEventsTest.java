package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.value.Bytes;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Other projects' Maxwell and Canal fixtures are read and written back, with the results that their origins assert. */
@Tag("public-data")
class PublicBinlogEventsTest {
    private static final Settings SETTINGS = Settings.none().with("opencdc.canal.zone", "UTC");

    private static Path root() {
        return Path.of(System.getProperty("public.data"), "events");
    }

    static List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(root())) {
            return files.map(file -> root().relativize(file).toString())
                    .filter(name -> name.matches(".*(maxwell|canal).*\\.(jsonl|txt)"))
                    .sorted()
                    .toList();
        }
    }

    private static String dialectOf(String file) {
        return file.contains("maxwell") ? "maxwell" : "canal";
    }

    @ParameterizedTest
    @MethodSource("files")
    void isRecognizedValidAndWrittenBack(String file) throws IOException {
        Dialect dialect = Dialects.named(dialectOf(file), SETTINGS);
        Validator validator = Validator.of(dialectOf(file), Catalog.empty(), SETTINGS);
        assertThat(PublicEventsTest.messages(file)).isNotEmpty().allSatisfy(message -> {
            assertThat(Dialects.recognize(message, SETTINGS)).contains(dialectOf(file));
            assertThat(validator.validate(message)).isEmpty();
            for (Event event : dialect.reader().read(message)) {
                Event read = dialect.reader()
                        .read(dialect.writer().write(event).messages().get(0))
                        .get(0);
                if (event instanceof ChangeRecord change && !file.matches(".*(flink-cdc|incomplete).*")) {
                    assertThat(((ChangeRecord) read).payload()).isEqualTo(change.payload());
                    assertThat(((ChangeRecord) read).key()).isEqualTo(change.key());
                }
                assertThat(read).hasSameClassAs(event);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "flink-connector-kafka/canal-data.txt, inventory, products2, 2020-05-13T12:38:35Z",
        "flink-connector-kafka/maxwell-data.txt, test, product, 2020-08-06T03:34:43Z"
    })
    void flinksProducts(String file, String database, String name, Instant first) throws IOException {
        Table product = Table.named(name)
                .column(Column.of("id", ColumnType.INT32))
                .column(Column.of("weight", Simple.FLOAT))
                .key("id")
                .build();
        List<Event> events = events(Catalog.of(product), file);
        assertThat(events.get(0).metadata().table()).contains(new TableName(database, null, name));
        assertThat(events.get(0).metadata().createdAt()).contains(first);
        assertThat(events.get(0).metadata().readAt())
                .isEqualTo(Optional.of(first.plusMillis(477)).filter(time -> file.contains("canal")));

        Replica<StructuredData> replica = Replica.of(product);
        events.forEach(replica::apply);
        assertThat(replica.rows().stream().map(row -> row.get("id")))
                .containsExactly(101, 104, 105, 106, 107, 108, 109, 110);
        assertThat(replica.rows().get(0).get("weight")).isEqualTo(5.17f);
    }

    @Test
    void paimonsMaxwellTableGrowsItsColumns() throws IOException {
        String file = "paimon/maxwell/table/schemaevolution/maxwell-data-";
        Map<Object, StructuredData> rows = rowsBy("id", file + "1.txt", file + "2.txt", file + "3.txt");
        assertThat(rows).containsOnlyKeys(102L, 103L, 104L, 105L, 107L);
        assertThat(rows.get(103L).get("age")).isEqualTo(18L);
        assertThat(rows.get(105L).get("address")).isEqualTo("Beijing");
    }

    @Test
    void paimonsCanalEvents() throws IOException {
        String file = "paimon/canal/table/event/event-";
        Map<Object, StructuredData> rows =
                rowsBy("_id", file + "row.txt", file + "insert.txt", file + "update.txt", file + "delete.txt");
        assertThat(rows).containsOnlyKeys(9, 2, 4);
        assertThat(rows.get(9).get("v4")).isEqualTo(Bytes.ofUtf8("nine.bin"));
        assertThat(rows.get(2).get("v1")).isEqualTo("second");
    }

    @Test
    void paimonsTableOfAllTypes() throws IOException {
        StructuredData row =
                rowsBy("_id", "paimon/canal/table/alltype/canal-data.txt").get(1);
        assertThat(row.get("_enum")).isEqualTo("value1");
        assertThat(row.get("_set")).isEqualTo("a,b");
        assertThat(row.get("_point")).hasToString("POINT(1 1)");
        assertThat(row.get("_bin")).isEqualTo(Bytes.ofUtf8("bytes\0\0\0\0\0"));
        assertThat(row.get("_real_unsigned_zerofill")).isEqualTo(3.000003);
        assertThat(row.get("_serial")).isEqualTo(BigInteger.valueOf(40_000_000_000L));
        assertThat(row.get("_timestamp")).isEqualTo(Instant.parse("2023-03-23T15:00:10.123456Z"));
    }

    /** Paimon's tests put the events of several tables into one. */
    private static Map<Object, StructuredData> rowsBy(String key, String... files) throws IOException {
        Replica<StructuredData> replica =
                Replica.of(Table.named("all").pattern(".*").build());
        for (String file : files) {
            events(Catalog.empty(), file).forEach(replica::apply);
        }
        return replica.rows().stream().collect(Collectors.toMap(row -> row.get(key), row -> row));
    }

    private static List<Event> events(Catalog catalog, String file) throws IOException {
        EventReader reader = Dialects.named(dialectOf(file), SETTINGS).reader(catalog);
        return PublicEventsTest.messages(file).stream()
                .flatMap(message -> reader.read(message).stream())
                .toList();
    }
}
