package dev.opencdc4j.dialects.mapr;

import static dev.opencdc4j.dialects.mapr.Mapr.after;
import static dev.opencdc4j.dialects.mapr.Mapr.dialect;
import static dev.opencdc4j.dialects.mapr.Mapr.failure;
import static dev.opencdc4j.dialects.mapr.Mapr.insert;
import static dev.opencdc4j.dialects.mapr.Mapr.json;
import static dev.opencdc4j.dialects.mapr.Mapr.message;
import static dev.opencdc4j.dialects.mapr.Mapr.read;
import static dev.opencdc4j.dialects.mapr.Mapr.row;
import static dev.opencdc4j.dialects.mapr.Mapr.set;
import static dev.opencdc4j.dialects.mapr.Mapr.update;
import static dev.opencdc4j.dialects.mapr.Mapr.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.typed.Replica;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MaprReaderTest {
    private static final Table ORDERS = Table.named("t")
            .column(Column.of("id", ColumnType.INT64))
            .column(Column.of("total", new ColumnType.Decimal(10, 2)).formerly("sum"))
            .column(Column.of("at", new Temporal(Temporal.Kind.TIMESTAMP, 6)))
            .column(Column.of(
                    "parts", new ColumnType.ListOf(new ColumnType.Struct(List.of(Column.of("n", ColumnType.INT16))))))
            .key("id")
            .build();

    private static final String EVERY_OPERATION = update(String.join(
            ",",
            set("a.b[0]", "{'$numberShort':7}"),
            "{'$fieldOp':'$NULL'}",
            "{'$fieldValue':[{'$numberByte':1},2.5],'$fieldOp':'$PUT','$fieldPath':'`x.y`','$fieldTime':5}",
            "{'$fieldPath':'a','$fieldOp':'$MERGE','$fieldValue':{'c':{'$date':'2021-03-04T05:06:07.080-07:00'}}}",
            "{'$fieldPath':'old','$fieldOp':'$DELETE'}",
            "{'$fieldPath':'older','$fieldOp':'$DELETE_EXACT','$fieldValue':null}"));

    private static final List<String> INSERTS = Stream.of(
                    "'$$document':{'_id':'k','v':true}",
                    "'$$document':{'v':true},'$mutations':[]",
                    "'$document':{'v':true}",
                    "'v':true",
                    "'$mutations':[" + set("", "{'_id':'k','v':true}") + "]",
                    "'$mutations':[{'$fieldValue':{'v':true},'$fieldPath':'','$fieldOp':'$SET'}]",
                    "'$mutations':[" + set("v", "true") + "]",
                    "'$mutations':[" + set("_id", "'k'") + "," + set("v", "true") + "]")
            .map(body -> "{" + body + ",'_id':'k','$opType':'$RECORD_INSERT','$opTime':5}")
            .toList();

    @Test
    void everyFormOfInsertIsACreate() {
        assertThat(INSERTS).allSatisfy(json -> {
            ChangeRecord change = read(json);
            assertThat(change.operation()).isEqualTo(Operation.CREATE);
            assertThat(change.key()).isEqualTo(row("_id", "k"));
            assertThat(after(change)).isEqualTo(row("_id", "k", "v", true));
            assertThat(change.metadata().createdAt()).contains(Instant.ofEpochMilli(5));
        });
    }

    @Test
    void eventsAreWrittenBackAsTheSameJson() {
        Stream<String> others = Stream.of(
                EVERY_OPERATION,
                update(""),
                update(set("", "{'v':1.7976931348623157e308}")),
                "{'_id':{'$binary':'AAEC'},'$opType':'$RECORD_DELETE','$opTime':1,'$server':{'n':1}}",
                "{'_id':'','$opType':'$RECORD_DELETE','$opTime':9223372036854775807,'$mutations':[]}",
                "{'_id':'k','$opType':'$RECORD_DELETE','$mutations':[{'$fieldPath':'','$fieldOp':'$DELETE'}]}");
        assertThat(Stream.concat(INSERTS.stream(), others)).allSatisfy(json -> {
            Written written = write(read(json));
            assertThat(written.losses()).isEmpty();
            assertThat(json(written.messages().get(0))).isEqualTo(json(message(json)));
            assertThat(read(written.messages().get(0))).isEqualTo(read(json));
            assertThat(Dialects.recognize(message(json), Settings.none())).contains("mapr");
        });
    }

    @Test
    void aPatchIsAppliedInOrderAndSurvivesOpenCdcJson() {
        ChangeRecord carried = ChangeRecord.fromJson(read(EVERY_OPERATION).toJson());
        assertThat(carried.payload()).isEqualTo(read(EVERY_OPERATION).payload());
        assertThat(json(write(carried).messages().get(0))).isEqualTo(json(message(EVERY_OPERATION)));
        Replica<StructuredData> replica = Replica.of(TableName.of("t"));
        replica.apply(read(insert("{'a':{'b':['x','y']},'old':1,'older':2}")));
        replica.apply(carried);
        assertThat(replica.rows())
                .containsExactly(row(
                        "_id",
                        "k",
                        "x.y",
                        List.of((byte) 1, 2.5),
                        "a",
                        Map.of("b", List.of((short) 7, "y"), "c", Instant.parse("2021-03-04T12:06:07.080Z"))));
        replica.apply(read("{'_id':'k','$opType':'$RECORD_DELETE'}"));
        assertThat(replica.rows()).isEmpty();
    }

    @Test
    void theCatalogTypesKeysDocumentsAndPatches() {
        Replica<StructuredData> replica = Replica.of(ORDERS);
        replica.apply(read(
                insert("{'total':19.9,'at':{'$date':'2024-02-29T13:14:15.000Z'},'parts':[{'n':1}]}")
                        .replace("'k'", "'7'"),
                ORDERS));
        replica.apply(read(
                update(set("parts[1].n", "{'$numberLong':2}") + "," + set("sum", "{'$decimal':'5'}"))
                        .replace("'k'", "'7'"),
                ORDERS));
        assertThat(replica.rows())
                .containsExactly(row(
                        "id",
                        7L,
                        "total",
                        new BigDecimal("5.00"),
                        "at",
                        LocalDateTime.parse("2024-02-29T13:14:15"),
                        "parts",
                        List.of(Map.of("n", (short) 1), Map.of("n", (short) 2))));
    }

    @Test
    void twoIdsAreNeverOneKey() {
        assertThat(List.of("07", "7.0", "+7", "k"))
                .allSatisfy(id -> assertThat(failure(() -> read(insert("{}").replace("'k'", "'" + id + "'"), ORDERS))
                                .pointer())
                        .contains("/_id"));
        assertThat(failure(() -> read(insert("{'id':8}").replace("'k'", "'7'"), ORDERS))
                        .column())
                .contains("id");
        assertThat(failure(() -> read(insert("{'_id':'other'}"))).column()).contains("_id");
        assertThat(failure(() -> read(update(set("_id", "'other'")))).column()).contains("_id");
    }

    @Test
    void theTableIsTheCallersOrTheTopics() {
        EventReader reader = dialect(Settings.none()).reader();
        assertThat(reader.read(message(update(""))).get(0).metadata().table()).isEmpty();
        assertThat(reader.read(message(update("")).withTopic("cdc.shop.users"))
                        .get(0)
                        .metadata()
                        .table())
                .contains(TableName.of("shop", "users"));
    }

    @Test
    void failuresNameTheirPlace() {
        assertThat(failure(() ->
                        read(message(update(set("a.b", "{'$numberByte':128}"))).at("log", 1, 2))))
                .hasMessage(
                        "topic log, partition 1, offset 2: table t, column a, at /$mutations/0/$fieldValue/$numberByte:"
                                + " expected an integer from -128 to 127, found 128");
        OpenCdcException noComma = failure(() -> read("{\n  '_id':'k'\n  '$opType':'$RECORD_UPDATE'}"));
        assertThat(noComma.kind()).isEqualTo(Kind.SYNTAX);
        assertThat(noComma).hasMessageContaining("line 3, column 3");
    }

    @Test
    void whatIsNoEventIsRefused() {
        assertThat(List.of(
                        "[]",
                        "{}",
                        "{'_id':'k'}",
                        "{'_id':5,'$opType':'$RECORD_DELETE'}",
                        "{'_id':'k','$opType':'$RECORD_UPSERT'}",
                        "{'_id':'k','$opType':'$RECORD_UPDATE'}",
                        "{'_id':'k','$opType':'$RECORD_INSERT','$row':{}}",
                        "{'_id':'k','$opType':'$RECORD_DELETE','$opTime':1.5}",
                        insert("[]"),
                        update("1"),
                        update("{}"),
                        update("{'$fieldPath':'a','$fieldOp':'$SET'}"),
                        update("{'$fieldPath':'a','$fieldOp':'$INCREMENT','$fieldValue':1}"),
                        update("{'$fieldPath':'a','$fieldOp':'$MERGE','$fieldValue':1}"),
                        update("{'$fieldPath':'','$fieldOp':'$DELETE'}")))
                .allSatisfy(json -> assertThat(failure(() -> read(json)).kind()).isEqualTo(Kind.MALFORMED));
        assertThat(Dialects.recognize(message("{'_id':'k','$opType':'x'}"), Settings.none()))
                .isEmpty();
    }

    @Test
    void limitsHold() {
        EventReader reader = dialect(Settings.of(Map.of(Limits.DEPTH, 5, Limits.COLUMNS, 2, Limits.MESSAGE_BYTES, 400)))
                .reader();
        assertThat(List.of(
                        update(set("a.b.c.d.e.f", "1")),
                        insert("{'a':[[[[1]]]]}"),
                        insert("{'a':1,'b':2,'c':3}"),
                        update(set("a", "1") + "," + set("b", "1") + "," + set("c", "1")),
                        insert("{'a':{'$decimal':'1e999999'}}"),
                        insert("{'a':'" + "x".repeat(400) + "'}")))
                .allSatisfy(json -> assertThat(
                                failure(() -> reader.read(message(json))).kind())
                        .isEqualTo(Kind.LIMIT));
    }
}
