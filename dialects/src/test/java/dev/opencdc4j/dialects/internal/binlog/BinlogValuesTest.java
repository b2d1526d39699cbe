package dev.opencdc4j.dialects.internal.binlog;

import static dev.opencdc4j.dialects.internal.binlog.Binlog.event;
import static dev.opencdc4j.dialects.internal.binlog.Binlog.read;
import static dev.opencdc4j.dialects.internal.binlog.Binlog.table;
import static dev.opencdc4j.dialects.internal.binlog.Binlog.text;
import static dev.opencdc4j.dialects.internal.binlog.Binlog.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values that the recordings lack, and those that must be refused. */
class BinlogValuesTest {
    private static final Settings NONE = Settings.none();
    private static final Settings DEFAULTS = Settings.connectorDefaults();
    private static final Settings BERLIN = NONE.with("opencdc.canal.zone", "Europe/Berlin");
    private static final Column MOMENT = Column.of("c", new Temporal(Temporal.Kind.TIMESTAMP_TZ, 0));
    private static final Column SIZE = Column.of("c", new ColumnType.Enumeration(null, List.of("2", "1", "big", "40")));

    @Test
    void aZoneIsNeverAssumed() {
        String noon = "'2024-07-01 12:00:00'";
        assertThatThrownBy(() -> value("canal", DEFAULTS, MOMENT, noon, "timestamp"))
                .hasMessageContaining("opencdc.canal.zone");
        assertThatThrownBy(() -> value("maxwell", NONE, MOMENT, noon, null))
                .hasMessageContaining("--connector defaults");
        assertThatThrownBy(() -> read(
                        "maxwell",
                        DEFAULTS,
                        table(MOMENT),
                        event("maxwell", "bootstrap-insert", "'id':1,'c':" + noon, null, "")))
                .hasMessageContaining("opencdc.maxwell.bootstrap.zone");
        assertThat(value("maxwell", DEFAULTS, MOMENT, noon, null)).isEqualTo(Instant.parse("2024-07-01T12:00:00Z"));
        assertThat(value("maxwell", NONE, MOMENT, "'2024-07-01 12:00:00Z'", null))
                .isEqualTo(Instant.parse("2024-07-01T12:00:00Z"));
        assertThatThrownBy(() -> Dialects.named("canal", NONE.with("opencdc.canal.zone", "CST"))
                        .reader())
                .hasMessageContaining("Asia/Shanghai");
    }

    @Test
    void aTimeThatTheClocksShowedTwiceOrNever() {
        String twice = "'2024-10-27 02:30:00'";
        assertThatThrownBy(() -> value("canal", BERLIN, MOMENT, twice, "timestamp"))
                .hasMessageContaining("twice");
        assertThat(value("canal", BERLIN.with(Zone.AMBIGUOUS, "later"), MOMENT, twice, "timestamp"))
                .isEqualTo(Instant.parse("2024-10-27T01:30:00Z"));
        assertThatThrownBy(() -> value("canal", BERLIN, MOMENT, "'2024-03-31 02:30:00'", "timestamp"))
                .hasMessageContaining("never showed");
        assertThatThrownBy(() -> write("canal", BERLIN, table(MOMENT), Instant.parse("2024-10-27T01:30:00Z")))
                .hasMessageContaining("cannot carry");
        assertThat(write("canal", BERLIN, table(MOMENT), Instant.parse("2024-07-01T10:00:00Z")))
                .contains("'2024-07-01 12:00:00'")
                .doesNotContain("opencdc4j");
        assertThat(write("canal", NONE, table(MOMENT), Instant.parse("2024-07-01T10:00:00Z")))
                .contains("'2024-07-01 10:00:00'", "'opencdc4j':{'zone':'UTC'}");
    }

    @Test
    void canalsNumbersStandForTheLabelsOfTheirDay() {
        assertThat(value("canal", NONE, SIZE, "'1'", "enum(~tiny~,~2~)")).isEqualTo("tiny");
        assertThat(value("canal", NONE, SIZE, "'3'", "enum")).isEqualTo("big");
        assertThat(value("canal", NONE, SIZE, "'big'", null)).isEqualTo("big");
        assertThat(value("canal", NONE, SIZE, "'40'", null)).isEqualTo("40");
        assertThatThrownBy(() -> value("canal", NONE, SIZE, "'1'", null)).hasMessageContaining("tell a label from");
        assertThatThrownBy(() -> value("canal", NONE, SIZE, "'5'", "enum")).hasMessageContaining("4 labels");
        assertThat(value(
                        "canal",
                        NONE,
                        Column.of("c", new ColumnType.Enumeration(null, List.of("😀"))),
                        "'1'",
                        "enum(~?~)"))
                .isEqualTo("😀");
    }

    @Test
    void canalsOlderTypeIsFittedToTodays() {
        assertThat(value("canal", NONE, Column.of("c", ColumnType.INT64), "'7'", "INT(11)"))
                .isEqualTo(7L);
        assertThat(value("canal", NONE, Column.of("c", Simple.DOUBLE), "'9.9'", "float"))
                .isEqualTo((double) 9.9f);
        assertThat(value("canal", NONE, Column.of("c", new ColumnType.Decimal(9, 3)), "'-1.5'", "decimal(5,1)"))
                .hasToString("-1.500");
    }

    @Test
    void bytesOfUnknownEncodingAreRefused() {
        Column blob = Column.of("c", ColumnType.BINARY);
        assertThatThrownBy(() -> value("canal", NONE, blob, "'AAAA'", null)).hasMessageContaining("may be base64");
        assertThatThrownBy(() -> value("canal", NONE, blob, "'€'", "blob")).hasMessageContaining("ISO 8859-1");
        assertThatThrownBy(() -> value("maxwell", NONE, blob.formerlyOfType(ColumnType.TEXT), "'AAAA'", null))
                .hasMessageContaining(Settings.CURRENT_TYPES);
    }

    @Test
    void mySqlsJsonIsNested() {
        Column json = Column.of("c", Simple.JSON);
        assertThat(value("maxwell", NONE, json, "{ 'a': [1.10, null] }", null)).isEqualTo("{\"a\":[1.10,null]}");
        assertThat(value("maxwell", NONE, json, "'12'", null)).isEqualTo("\"12\"");
        assertThat(write("maxwell", NONE, table(json), "{\"a\":\n 1}")).contains("'c':{'a':1}");
        assertThatThrownBy(() -> write("maxwell", NONE, table(json), "null")).hasMessageContaining("cannot carry");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int | '1.5'
            int | ''
            int | '-'
            int | '１'
            int | [1]
            decimal(5,2) | '1.2.3'
            decimal(5,2) | '0x10'
            float | '1e99'
            bit(8) | '18446744073709551616'
            date | '2024-02-30'
            datetime | '2024-02-29'
            time | '10:60:00'
            datetime | '2024-02-30 10:00:00'
            datetime | '2024-02-29 10:00:0x'
            datetime | '2024-02-29 10:00:00.'
            datetime | '2024-02-29 10:00:00.1x'
            datetime | '2x24-02-29 10:00:00'
            point | 'POINT(1 1)'
            """)
    void whatIsNotOfItsType(String type, String json) {
        assertThatThrownBy(() -> value("canal", NONE, Column.of("c", Simple.ANY), json, type))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageStartingWith("table shop.notes, column c, at /data/0/c");
    }

    @Test
    void anUntypedColumnGetsATypeForBothItsValues() {
        Event update = Dialects.named("maxwell", NONE)
                .reader()
                .read(event("maxwell", "update", "'n':5", "'n':5.5", ""))
                .get(0);
        assertThat(text(Dialects.named("canal", NONE).writer().write(update)))
                .contains("'mysqlType':{'n':'decimal'}", "'old':[{'n':'5.5'}]");
    }

    private static String write(String dialect, Settings settings, Table table, Object value) {
        return text(Dialects.named(dialect, settings)
                .writer(Catalog.of(table))
                .write(ChangeRecord.of(
                        Operation.CREATE,
                        Metadata.builder().table(table.name()).build(),
                        null,
                        Change.of(null, StructuredData.of(Map.of("id", 1, "c", value))))));
    }
}
