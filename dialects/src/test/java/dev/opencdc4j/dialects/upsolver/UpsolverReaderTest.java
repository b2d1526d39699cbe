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
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.Heartbeat;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bytes;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpsolverReaderTest {
    private static final String INSERT = postgres("insert", "'row':" + ROW);
    private static final StructuredData KEY = StructuredData.of(Map.of("id", 7));

    private static StructuredData before(ChangeRecord change) {
        return (StructuredData) change.payload().before();
    }

    @Test
    void typesRowsByTheCatalog() {
        ChangeRecord update = change(CATALOG, mysql("update", "'row':" + ROW + ",'old_row':" + OLD_ROW));
        StructuredData row = StructuredData.of(Map.of(
                "id",
                7,
                "label",
                "box",
                "weight",
                3.0,
                "fee",
                new BigDecimal("1234.50"),
                "rate",
                new BigDecimal("0.125"),
                "due",
                LocalDate.of(2024, 2, 29),
                "seen",
                Instant.parse("2024-02-29T13:14:15.12Z")));
        assertThat(update.operation()).isEqualTo(Operation.UPDATE);
        assertThat(update.key()).isEqualTo(KEY);
        assertThat(update.payload())
                .isEqualTo(Change.of(row.toBuilder().put("label", "bag").build(), row));
        assertThat(change(CATALOG, INSERT.replace("1234.50", "'AeI6'"))
                        .payload()
                        .after())
                .isEqualTo(row);
    }

    @Test
    void givesTheNeutralMetadata() {
        assertThat(change(CATALOG, mysql("insert", "'row':" + ROW)).metadata().asMap())
                .isEqualTo(Map.of(
                        "opencdc4j.connector",
                        "mysql",
                        "opencdc4j.database",
                        "post",
                        "opencdc.collection",
                        "parcels",
                        "opencdc4j.log.file",
                        "bin.000012",
                        "opencdc4j.log.offset",
                        "900",
                        "opencdc4j.log.row",
                        "2",
                        "opencdc.createdAt",
                        "1709214307000000000",
                        "upsolver.time",
                        "2024-02-29 15:45:07"));
        Metadata postgres = change(CATALOG, INSERT).metadata();
        assertThat(postgres.get(MetadataKey.CONNECTOR)).contains("postgresql");
        assertThat(postgres.table()).contains(new TableName("post", "depot", "parcels"));
        assertThat(postgres.log()).contains(LogPosition.ofLsn(5_000_000_000L));
        assertThat(postgres.createdAt()).contains(Instant.parse("2024-02-29T13:45:07.123Z"));
    }

    @Test
    void withoutTheCatalogValuesPassThroughAndTheKeyIsRaw() {
        ChangeRecord insert = change(Catalog.empty(), INSERT);
        assertThat(insert.key()).isEqualTo(new RawData(Bytes.ofUtf8("7")));
        assertThat(((StructuredData) insert.payload().after()).get("due")).isEqualTo(19_782L);
        assertThat(UPSOLVER.reader().passesThrough(insert)).isTrue();
        assertThat(change(Catalog.empty(), INSERT.replace("'primary_key':'7'", "'primary_key':''"))
                        .key())
                .isNull();
    }

    @Test
    void neverAssumesTheConnectorsSettings() {
        assertThatThrownBy(() -> Dialects.named("upsolver", Settings.none())
                        .reader(CATALOG)
                        .read(message(INSERT)))
                .hasMessageContainingAll("column due", "time.precision.mode");
    }

    @Test
    void takesEachPlausibleSnapshotAndHeartbeat() {
        assertThat(Stream.of(
                        INSERT.replace("'from_snapshot':false", "'from_snapshot':true"),
                        postgres("read", "'row':" + ROW),
                        postgres("Snapshot", "'row':" + ROW)))
                .allSatisfy(
                        json -> assertThat(change(CATALOG, json).operation()).isEqualTo(Operation.SNAPSHOT));
        assertThat(UPSOLVER.reader(CATALOG)
                        .read(message(INSERT.replace("'is_heartbeat':false", "'is_heartbeat':true"))))
                .singleElement()
                .isInstanceOf(Heartbeat.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'row':" + INVENTED,
                "'row':{'id':7}",
                "'row':null,'old_row':" + INVENTED,
                "'row':{'id':7},'old_row':" + INVENTED
            })
    void onlyTheKeyOfAPostgresDeleteIsReal(String rows) {
        ChangeRecord delete = change(CATALOG, postgres("delete", rows).replace("'delete'", "'update'"));
        assertThat(delete.operation()).isEqualTo(Operation.DELETE);
        assertThat(delete.key()).isEqualTo(KEY);
        assertThat(before(delete).asMap()).isEqualTo(KEY.asMap());
        assertThat(before(delete).unavailable()).hasSize(6);
    }

    @Test
    void otherOldRowsAreReal() {
        assertThat(before(change(CATALOG, mysql("delete", "'row':" + INVENTED))).isWhole())
                .isTrue();
        assertThat(before(change(CATALOG, postgres("delete", "'row':" + ROW))).isWhole())
                .isTrue();
        assertThat(change(CATALOG, postgres("delete", "'row':null")).key()).isEqualTo(KEY);
    }

    @Test
    void aDeletedRowFromBeforeAColumnWasAddedIsWhole() {
        StructuredData old = before(change(CATALOG, mysql("delete", "'row':{'id':7,'label':'box'}")));
        assertThat(old.isWhole()).isTrue();
        assertThat(old.state("due")).isEqualTo(ColumnState.ABSENT);
    }

    @Test
    void aPlaceholderIsUnavailable() {
        ChangeRecord update =
                change(CATALOG, postgres("update", "'row':" + ROW.replace("box", "__debezium_unavailable_value")));
        assertThat(((StructuredData) update.payload().after()).unavailable()).containsExactly("label");
    }

    @Test
    void takesMembersInAnyOrder() {
        Message sorted =
                Message.of(JsonOut.conduit(0).value(plain(message(INSERT))).toBytes());
        assertThat(UPSOLVER.reader(CATALOG).read(sorted)).containsExactly(change(CATALOG, INSERT));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("/" + INSERT, "not valid JSON at line 1, column 1"),
                arguments(INSERT.replace("19782", "'soon'"), "table depot.parcels, column due, at /data/row/due"),
                arguments(INSERT.replace("5000000000", "'0/1A'"), "at /data/metadata/lsn"),
                arguments(INSERT.replace("'insert'", "'merge'"), "at /data/operation"),
                arguments(INSERT.replace("'insert'", "'delete'"), "is_delete"),
                arguments(postgres("update", "'old_row':" + ROW), "at /data/row"),
                arguments("{'op':'c','after':{}}", "use the dialect debezium"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void saysWhereAFaultIs(String json, String said) {
        assertThatThrownBy(() -> UPSOLVER.reader(CATALOG).read(message(json).at("feed", 0, 3)))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageStartingWith("topic feed, partition 0, offset 3: ")
                .hasMessageContaining(said);
    }

    @Test
    void keepsTheLimits() {
        for (String limit : List.of(
                Limits.MESSAGE_BYTES, Limits.DEPTH, Limits.COLUMNS, Limits.DECIMAL_SCALE, Limits.DECIMAL_DIGITS)) {
            assertThatThrownBy(() -> Dialects.named(
                                    "upsolver", Settings.connectorDefaults().with(limit, "2"))
                            .reader(CATALOG)
                            .read(message(INSERT)))
                    .hasMessageContaining(limit);
        }
    }

    @Test
    void recognizesOnlyItsEvents() {
        assertThat(Dialects.recognize(message(INSERT), Settings.none())).contains("upsolver");
        assertThat(Dialects.recognize(message("{'time':'now','data':{'operation':'insert'}}"), Settings.none()))
                .isEmpty();
    }
}
