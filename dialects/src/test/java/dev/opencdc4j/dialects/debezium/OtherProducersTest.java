package dev.opencdc4j.dialects.debezium;

import static dev.opencdc4j.dialects.debezium.Shop.bytes;
import static dev.opencdc4j.dialects.debezium.Shop.change;
import static dev.opencdc4j.dialects.debezium.Shop.columns;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.ColumnState;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.RawData;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bytes;
import java.math.BigDecimal;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Envelopes of connectors and tools that were not recorded, in the shape that their documentation gives. */
class OtherProducersTest {
    private static final String SQL_SERVER =
            "{'before':{'id':1,'total':'AA==','note':null},'after':null,'source':{'version':'3.0.0.Final',"
                    + "'connector':'sqlserver','name':'ms','ts_ms':1700000000123,'snapshot':'false','db':'shop','schema':'dbo','table':'orders',"
                    + "'change_lsn':'0000002a:00000ac0:0002','commit_lsn':'0000002a:00000ac0:0007','event_serial_no':1},'op':'d','ts_ms':1700000000456}";
    private static final String ORACLE =
            "{'before':null,'after':{'id':1,'total':'AeI6','note':'__debezium_unavailable_value'},'source':{"
                    + "'version':'3.0.0.Final','connector':'oracle','name':'ora','ts_ms':1700000000123,'snapshot':'false','db':'PDB','schema':'SHOP',"
                    + "'table':'orders','txId':'0a001b00','scn':'999','commit_scn':'1001','rs_id':'0x0001.02','ssn':0,'redo_thread':1,'user_name':'SHOP'},"
                    + "'op':'u','ts_ms':1700000000456}";
    private static final String SPARSE =
            "{'ts_ms':1600000000250,'op':'c','after':{'code':'A-1','price':4.20},'source':{'name':'x','db':'shop',"
                    + "'row':0,'server_id':0,'snapshot':'true','table':'prices','version':'1.4.2.Final','ts_ms':0,'file':'bin.000019','pos':4,'connector':'mysql'}}";

    @Test
    void sqlServerLogsWholeOldRows() {
        ChangeRecord change = change(Shop.reader(), SQL_SERVER);
        assertThat(columns(change.payload().before()).get("total")).isEqualTo(new BigDecimal("0.00"));
        assertThat(change.metadata().get(MetadataKey.TRANSACTION)).contains("0000002a:00000ac0:0007");
        assertThat(change.metadata().log().orElseThrow())
                .isLessThan(change(Shop.reader(), SQL_SERVER.replace("0002", "0003"))
                        .metadata()
                        .log()
                        .orElseThrow());
    }

    @Test
    void oracleLeavesOutAnUnchangedLob() {
        ChangeRecord change = change(Shop.reader(), ORACLE);
        assertThat(columns(change.payload().after()).state("note")).isEqualTo(ColumnState.UNAVAILABLE);
        assertThat(change.metadata().log().orElseThrow())
                .isLessThan(change(Shop.reader(), ORACLE.replace("'999'", "'1000'"))
                        .metadata()
                        .log()
                        .orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(strings = {SQL_SERVER, ORACLE, SPARSE})
    void anEnvelopeIsWrittenBackWithTheMembersThatItHad(String json) {
        Dialect debezium = Dialects.named("debezium", Settings.none());
        byte[] written = debezium.writer()
                .write(change(debezium.reader(), json))
                .messages()
                .get(0)
                .value();
        assertThat(Json.DEFAULT.parse(written)).isEqualTo(Json.DEFAULT.parse(bytes(json)));
    }

    @Test
    void conduitPutsItsMetadataInTheSourceAndSpellsItsValues() {
        String conduit =
                "{'schema':{'type':'struct','fields':[{'type':'struct','field':'after','fields':[{'type':'struct','field':'total'}]}]},"
                        + "'payload':{'before':null,'after':%s,'source':{'opencdc.collection':'orders','opencdc.readAt':'1709214307123456789'},"
                        + "'op':'c','ts_ms':1709214307123,'transaction':null}}";
        ChangeRecord change =
                change(Shop.reader(Settings.none()), conduit.replace("%s", "{'id':1,'total':'1999/100'}"));
        assertThat(columns(change.payload().after()).get("total")).isEqualTo(new BigDecimal("19.99"));
        assertThat(change.metadata().table()).contains(TableName.of("orders"));
        assertThat(change.metadata().readAt()).contains(Instant.parse("2024-02-29T13:45:07.123456789Z"));

        assertThat(change(Shop.reader(), conduit.replace("%s", "{'opencdc.rawData':'cGxhaW4='}"))
                        .payload()
                        .after())
                .isEqualTo(new RawData(Bytes.ofUtf8("plain")));
    }
}
