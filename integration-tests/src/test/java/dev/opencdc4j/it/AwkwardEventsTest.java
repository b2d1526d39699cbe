package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.avro.AvroSchemas;
import dev.opencdc4j.avro.internal.binary.SchemaParser;
import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Loss;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.it.shop.Orders;
import dev.opencdc4j.it.shop.Tables;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The smallest form of each input that once ended in another exception than ours, or in a wrong result. */
class AwkwardEventsTest {
    private static EventReader reader(String dialect, Column... columns) {
        Table.Builder table = Table.named("t");
        Arrays.stream(columns).forEach(table::column);
        return Dialects.named(dialect, Settings.connectorDefaults())
                .reader(columns.length == 0 ? Catalog.empty() : Catalog.of(table.build()));
    }

    private static Message message(String value) {
        return Message.of(value.getBytes(UTF_8));
    }

    private static Event read(EventReader reader, String value) {
        return reader.read(message(value)).get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"+999999999-12-31T23:59:59-18:00", "-999999999-01-01T00:00:00+01:00"})
    void anInstantThatHasNoDateInUtcIsRefused(String instant) {
        EventReader reader = reader("debezium", Column.of("at", new Temporal(Temporal.Kind.TIMESTAMP_TZ, 6)));

        assertThatThrownBy(() -> read(reader, """
                        {"after":{"at":"%s"},"source":{"table":"t"},"op":"c"}""".formatted(instant)))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining("column at");
    }

    @Test
    void aTopicCompletesATablesNameThoughAnEarlierMessageHadNone() {
        EventReader reader = reader("debezium-flat");
        Message row = message("{\"id\":1,\"__table\":\"t\",\"__deleted\":\"false\"}");
        reader.read(row);

        assertThat(reader.read(row.withTopic("pg.tenant.t")).get(0).metadata().table())
                .contains(TableName.of("tenant", "t"));
    }

    @ParameterizedTest
    @CsvSource({"name,debezium.source.name,debezium.source.name", "txId,gtid,opencdc4j.transaction"})
    void ofTwoMembersThatGiveOneEntryTheSameCountsInEitherOrder(String loser, String winner, String entry) {
        String lost = "\"" + loser + "\":\"lost\"";
        String won = "\"" + winner + "\":\"won\"";
        for (String members : List.of(lost + "," + won, won + "," + lost)) {
            Event event = read(
                    reader("debezium"), "{\"after\":{},\"source\":{\"table\":\"t\"," + members + "},\"op\":\"c\"}");

            assertThat(event.metadata().asMap()).containsEntry(entry, "won");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"opencdc4j.log.offset", "opencdc.createdAt"})
    void aRecordWithAMalformedEntryCanBeLoggedAndCompared(String entry) {
        Metadata metadata = Metadata.of(Map.of(entry, "soon"));
        Change change = Change.of(null, StructuredData.of(Map.of("id", 1L)));

        assertThat(ChangeRecord.of(Operation.CREATE, metadata, null, change))
                .isEqualTo(ChangeRecord.of(Operation.CREATE, metadata, null, change))
                .asString()
                .contains("soon");
    }

    @Test
    void undecodedValuesKeepTheirMarkInMaprWithOrWithoutACatalog() {
        Event order = new Recording("postgres-shop")
                .events(Form.WITHOUT_SCHEMA, Catalog.empty()).stream()
                        .filter(event -> event instanceof ChangeRecord
                                && Orders.TABLE
                                        .table()
                                        .matches(event.metadata().table().orElseThrow()))
                        .findFirst()
                        .orElseThrow();
        Dialect mapr = Dialects.named("mapr", Settings.none());

        for (Catalog catalog : new Catalog[] {Catalog.empty(), Tables.CATALOG}) {
            Message written = mapr.writer(catalog).write(order).messages().get(0);
            ChangeRecord read =
                    (ChangeRecord) mapr.reader(Tables.CATALOG).read(written).get(0);

            assertThat(read.metadata().asMap()).containsEntry("opencdc4j.undecoded", "debezium");
            assertThat(((StructuredData) read.payload().after()).asMap())
                    .containsAllEntriesOf(
                            ((StructuredData) ((ChangeRecord) order).payload().after()).asMap());
            assertThatThrownBy(() -> Orders.TABLE.changeOf(read).orElseThrow().after())
                    .isInstanceOf(OpenCdcException.class);
        }
    }

    @Test
    void avroRecordsThatHoldEachOtherByNameCountAsNested() {
        assertThat(SchemaParser.parse(chain(255), Limits.DEFAULT).getFields()).hasSize(255);
        for (int records : new int[] {257, 20_000}) {
            assertThatThrownBy(() -> SchemaParser.parse(chain(records), Limits.DEFAULT))
                    .isInstanceOf(OpenCdcException.class)
                    .hasMessageContaining(Limits.DEPTH);
        }
    }

    /** Records side by side, each with a field of the one before. */
    private static String chain(int records) {
        return IntStream.range(0, records)
                .mapToObj(i -> """
                        {"name":"f%d","type":{"type":"record","name":"r%1$d","fields":[{"name":"f","type":"%s"}]}}""".formatted(i, i == 0 ? "int" : "r" + (i - 1)))
                .collect(Collectors.joining(",", "{\"type\":\"record\",\"name\":\"all\",\"fields\":[", "]}"));
    }

    @Test
    void avroRefusesAColumnsNameThatUtf8CannotHold() {
        Event event = ChangeRecord.of(
                Operation.CREATE,
                Metadata.builder().table(TableName.of("t")).build(),
                null,
                Change.of(null, StructuredData.of(Map.of("\uD800", 1L))));

        assertThatThrownBy(() -> Dialects.named("debezium-avro", Settings.none())
                        .writer()
                        .write(event))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining("half a surrogate pair");
    }

    /** Debezium sends a domain as the type under it, so the recorded shapes stand for those of domains too. */
    @Test
    void aDomainIsReadAsTheTypeUnderIt(@TempDir Path folder) throws IOException {
        Recording types = new Recording("postgres-corners");
        String shape = "(lseg|box|path|polygon|circle|line)";
        String domains = Stream.of("lseg", "box", "path", "polygon", "circle", "line")
                .map("CREATE DOMAIN my_%s AS %<s;"::formatted)
                .collect(Collectors.joining());
        String sql = Files.readString(types.file("schema.sql")).replaceAll(shape + " NOT NULL", "my_$0");
        Path file = Files.writeString(folder.resolve("schema.sql"), domains + sql);
        Catalog catalog =
                Sources.read(List.of(file, types.file("changes.sql")), null).require(table -> true);

        assertThat(sql).contains("my_lseg");
        assertThat(types.events(Form.WITHOUT_SCHEMA, Catalog.fromJson(catalog.toJson())))
                .isEqualTo(types.events(Form.WITHOUT_SCHEMA, types.catalog()));
    }

    @Test
    void aFieldPathWithHalfASurrogatePairIsRefused() {
        assertThatThrownBy(() -> read(reader("mapr"), """
    {"_id":"1","$opType":"$RECORD_UPDATE","$mutations":[{"$fieldPath":"\\ud800","$fieldOp":"$DELETE"}]}"""))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining("surrogate pair");
    }

    @Test
    void aByteIsNotPaddedToMillionsOfBits() {
        assertThatThrownBy(() -> read(reader("debezium"), """
    {"schema":{"type":"struct","fields":[{"field":"after","type":"struct","fields":[
      {"field":"b","type":"bytes","name":"io.debezium.data.Bits","parameters":{"length":"80000000"}}]}]},
     "payload":{"after":{"b":"AQ=="},"source":{"table":"t"},"op":"c"}}"""))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining(Limits.DECIMAL_DIGITS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"numeric(5,999999999)", "numeric(5,-1001)", "varchar(-1)"})
    void aSizeThatNoDatabaseTakesIsAProblemOfTheSql(String type, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("t.sql"), "CREATE TABLE t (a " + type + ");");

        assertThatThrownBy(
                        () -> Sources.read(List.of(file), Database.POSTGRESQL).require(table -> true))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining("no type has a");
    }

    @Test
    void aScaleThatNoDatabaseTakesIsAProblemOfTheCapturedSchema(@TempDir Path folder) throws IOException {
        String schema = Files.readString(new Recording("postgres-shop").file("avro/pg.public.orders/value.avsc"));
        Path file = Files.writeString(
                folder.resolve("value.avsc"), schema.replace("\"scale\":\"2\"", "\"scale\":\"-999999999\""));

        assertThatThrownBy(() -> Sources.read(List.of(file), null))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining("expected a scale from");
    }

    @Test
    void aNumberThatIsNoDecimalGoesThroughCanalAsItsText() {
        Event event = read(reader("opencdc"), """
    {"operation":"create","metadata":{"opencdc.collection":"t"},"payload":{"after":{"n":1e999999999}}}""");
        Dialect canal = Dialects.named("canal", Settings.none());

        Written written = canal.writer().write(event);

        assertThat(written.losses()).extracting(Loss::what).contains("the type of a column that the catalog lacks");
        assertThat(((ChangeRecord)
                                canal.reader().read(written.messages().get(0)).get(0))
                        .payload()
                        .after())
                .isEqualTo(StructuredData.of(Map.of("n", "1e999999999")));
    }

    @Test
    void aTableWithAnEmptyNameHasNoDebeziumSchema() {
        assertThatThrownBy(() -> AvroSchemas.debeziumValue(Table.named("").build(), Settings.connectorDefaults()))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContaining("name is empty");
    }
}
