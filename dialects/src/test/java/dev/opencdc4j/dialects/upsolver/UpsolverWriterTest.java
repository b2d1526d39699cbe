package dev.opencdc4j.dialects.upsolver;

import static dev.opencdc4j.dialects.upsolver.Events.CATALOG;
import static dev.opencdc4j.dialects.upsolver.Events.INVENTED;
import static dev.opencdc4j.dialects.upsolver.Events.OLD_ROW;
import static dev.opencdc4j.dialects.upsolver.Events.ROW;
import static dev.opencdc4j.dialects.upsolver.Events.UPSOLVER;
import static dev.opencdc4j.dialects.upsolver.Events.change;
import static dev.opencdc4j.dialects.upsolver.Events.message;
import static dev.opencdc4j.dialects.upsolver.Events.mysql;
import static dev.opencdc4j.dialects.upsolver.Events.plain;
import static dev.opencdc4j.dialects.upsolver.Events.postgres;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Loss;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.FieldPath;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.value.Bytes;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UpsolverWriterTest {
    private static final Metadata IN_PARCELS =
            Metadata.of(Map.of("opencdc.collection", "parcels", "opencdc4j.connector", "postgresql"));
    private static final StructuredData KEY = StructuredData.of(Map.of("id", 7));

    private static Message only(Written written) {
        assertThat(written.messages()).hasSize(1);
        return written.messages().get(0);
    }

    private static Event through(String name, Catalog catalog, Event event) {
        Dialect dialect =
                Dialects.named(name, Settings.connectorDefaults().with("value.converter.schemas.enable", "false"));
        return dialect.reader(catalog)
                .read(dialect.writer(catalog).write(event).messages().get(0))
                .get(0);
    }

    static Stream<String> events() {
        String insert = postgres("insert", "'row':" + ROW);
        return Stream.of(
                insert,
                mysql("insert", "'row':" + ROW),
                mysql("update", "'row':" + ROW + ",'old_row':" + OLD_ROW),
                mysql("delete", "'row':" + ROW),
                postgres("update", "'row':" + ROW + ",'old_row':" + OLD_ROW),
                postgres("update", "'row':" + ROW + ",'old_row':{'id':6}"),
                postgres("update", "'row':" + ROW.replace("box", "__debezium_unavailable_value") + ",'old_row':null"),
                postgres("delete", "'row':" + INVENTED),
                postgres("delete", "'row':{'id':7}"),
                postgres("delete", "'old_row':" + INVENTED),
                postgres("delete", "'row':{'id':7},'old_row':" + ROW),
                postgres("delete", "'row':" + ROW + ",'old_row':{}"),
                postgres("delete", "'row':null"),
                postgres("delete", "'old_row':null"),
                postgres("read", "'row':" + ROW).replace("5000000000", "null").replace("1709214307123", "0"),
                postgres("update", "'row':" + ROW).replace("'from_snapshot':false", "'from_snapshot':true"),
                insert.replace("1234.50", "'AeI6'").replace("0.125", "{'scale':3,'value':'fQ=='}"),
                insert.replace("'primary_key':'7'", "'primary_key':'7-a','shard':[1]")
                        .replace("'lsn'", "'xid':9,'lsn'"),
                insert.replace("'time':'2024-02-29 15:45:07'", "'$event_timestamp':1")
                        .replace("'primary_key':'7',", ""),
                insert.replace("'is_heartbeat':false", "'is_heartbeat':true"),
                "{'time':'2024-02-29 15:45:07','data':{'metadata':{'lsn':1,'is_heartbeat':true}}}");
    }

    @ParameterizedTest
    @MethodSource("events")
    void writesBackTheSameJsonValue(String json) {
        for (Catalog catalog : List.of(CATALOG, Catalog.empty())) {
            Event event = UPSOLVER.reader(catalog).read(message(json)).get(0);
            Written written = UPSOLVER.writer(catalog).write(event);
            assertThat(plain(only(written))).isEqualTo(plain(message(json)));
            assertThat(written.losses()).isEmpty();
            if (event instanceof ChangeRecord) {
                assertThat(plain(only(UPSOLVER.writer(catalog).write(through("opencdc", catalog, event)))))
                        .isEqualTo(plain(message(json)));
            }
        }
    }

    @Test
    void logCoordinatesCarryToDebeziumAndBack() {
        EventWriter debezium = Dialects.named(
                        "debezium", Settings.none().with("value.converter.schemas.enable", "false"))
                .writer(CATALOG);
        Function<String, Map<String, Object>> source = json -> Plain.object(
                Plain.object(plain(only(debezium.write(change(CATALOG, json))))).get("source"));
        String mysql = mysql("insert", "'row':" + ROW);
        assertThat(source.apply(mysql))
                .containsAllEntriesOf(Map.of(
                        "connector",
                        "mysql",
                        "file",
                        "bin.000012",
                        "pos",
                        900L,
                        "row",
                        2L,
                        "ts_ms",
                        1_709_214_307_000L));
        assertThat(source.apply(postgres("insert", "'row':" + ROW))).containsEntry("lsn", 5_000_000_000L);
        assertThat(plain(only(UPSOLVER.writer(CATALOG).write(through("debezium", CATALOG, change(CATALOG, mysql))))))
                .isEqualTo(plain(message(mysql)));
    }

    @Test
    void writesDebeziumsEventInUpsolversShape() {
        Event event = Dialects.named("debezium", Settings.connectorDefaults())
                .reader(CATALOG)
                .read(
                        message(
                                "{'op':'r','ts_ms':5,'after':"
                                        + ROW.replace("1234.50", "'AeI6'")
                                                .replace("0.125", "{'scale':3,'value':'fQ=='}")
                                        + ",'source':{'connector':'postgresql','db':'post','schema':'depot','table':'parcels','lsn':5000000000,'ts_ms':1709214307123,'snapshot':'true'}}"))
                .get(0);
        Written written = UPSOLVER.writer(CATALOG).write(event);
        String expected = postgres("insert", "'row':" + ROW)
                .replace("15:45", "13:45")
                .replace("'from_snapshot':false", "'from_snapshot':true");
        assertThat(only(written))
                .isEqualTo(Message.of("7".getBytes(UTF_8), message(expected).value()));
        assertThat(written.losses()).containsExactly(new Loss("metadata for which Upsolver has no member", false));
    }

    @Test
    void aRealOldRowThatLooksInventedStaysReal() {
        Data row =
                change(CATALOG, mysql("delete", "'row':" + INVENTED)).payload().before();
        ChangeRecord delete = ChangeRecord.of(Operation.DELETE, IN_PARCELS, KEY, Change.of(row, null));
        assertThat(through("upsolver", CATALOG, delete)).isEqualTo(delete);
    }

    @Test
    void aLoneTombstoneIsADelete() {
        ChangeRecord delete = (ChangeRecord) through("upsolver", CATALOG, new Tombstone(IN_PARCELS, KEY));
        assertThat(delete.operation()).isEqualTo(Operation.DELETE);
        assertThat(delete.key()).isEqualTo(KEY);
    }

    @Test
    void withoutTheCatalogAKeyChangeTellsBothKeys() {
        StructuredData old = StructuredData.of(Map.of("a", "x,y", "b", "z"));
        StructuredData row = StructuredData.of(Map.of("a", "x", "b", "y,z"));
        assertThat(UPSOLVER.writer()
                        .write(ChangeRecord.of(Operation.UPDATE, IN_PARCELS, row, Change.of(old, row)))
                        .messages())
                .map(message -> (ChangeRecord) UPSOLVER.reader().read(message).get(0))
                .map(change -> change.operation() + " " + change.key().bytes().toUtf8())
                .containsExactly("delete [\"x,y\",\"z\"]", "create [\"x\",\"y,z\"]");
    }

    static Stream<Arguments> losses() {
        Function<Change, Event> update = payload -> ChangeRecord.of(Operation.UPDATE, IN_PARCELS, KEY, payload);
        return Stream.of(
                arguments(new Truncate(IN_PARCELS), "truncate"),
                arguments(update.apply(Change.of(null, new RawData(Bytes.EMPTY))), "raw data in place of a row"),
                arguments(update.apply(Change.NONE), "without the row after it"),
                arguments(
                        update.apply(Change.of(
                                null, KEY.toBuilder().unavailable("due").build())),
                        "no placeholder"),
                arguments(
                        update.apply(Change.of(
                                null, KEY.toBuilder().put("fee", Double.NaN).build())),
                        "cannot hold exactly"),
                arguments(
                        update.apply(Change.of(
                                new Patch(List.of(new Patch.Step(Patch.Action.SET, FieldPath.of("label", "a"), 1))))),
                        "a patch of nested fields"),
                arguments(new Tombstone(IN_PARCELS, new RawData(Bytes.of(new byte[] {-1}))), "not UTF-8"));
    }

    @ParameterizedTest
    @MethodSource("losses")
    void refusesByNameWhatChangesRows(Event event, String what) {
        OpenCdcException refusal = catchThrowableOfType(
                OpenCdcException.class, () -> UPSOLVER.writer(CATALOG).write(event));
        assertThat(refusal).hasMessageContaining(what);
        assertThat(refusal.kind()).isEqualTo(Kind.LOSS);
        assertThat(Dialects.named("upsolver", Settings.none().allowingLoss())
                        .writer(CATALOG)
                        .write(event)
                        .losses())
                .anyMatch(loss -> loss.changesRows() && loss.what().contains(what));
    }
}
