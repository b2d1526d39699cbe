package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.value.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Wire values as Debezium 3.7.1 sent them, against what the database held. */
class DebeziumCornersTest {
    private static final Settings DEFAULTS = Settings.connectorDefaults();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void nothingButTheKeyOfADeleteIsReal(Form form) {
        Recording recording = new Recording("postgres-corners");
        assertThat(recording.events(form, recording.catalog()))
                .filteredOn(event -> event instanceof ChangeRecord change && change.operation() == Operation.DELETE)
                .map(event -> ((StructuredData) Objects.requireNonNull(
                                ((ChangeRecord) event).payload().before()))
                        .asMap()
                        .keySet())
                .hasSize(5)
                .containsOnly(Set.of("id"));
    }

    @Test
    void anInfiniteDefaultUnderIsostring() throws IOException {
        Settings settings = DEFAULTS.with("time.precision.mode", "isostring");
        assertThat(read(settings, "CREATE TABLE t (v date)", "\"+999999999-12-31Z\""))
                .isEqualTo(LocalDate.MAX);
    }

    @Test
    void aDomainOfMoneyHasTheConnectorsScale() throws IOException {
        String sql = "CREATE DOMAIN price AS money; CREATE TABLE t (v price)";
        assertThat((BigDecimal) read(DEFAULTS.with("money.fraction.digits", "3"), sql, "\"MDQ=\""))
                .isEqualByComparingTo("12.34");
    }

    @ParameterizedTest
    @CsvSource({"bytes, KDEseCk=", "hex, 28312c7829"})
    void anArrayOfAnUnknownTypeIsTheDatabasesText(String mode, String element) throws IOException {
        String sql = "CREATE TYPE pair AS (a int, b text); CREATE TABLE t (v pair[])";
        assertThat(read(DEFAULTS.with("binary.handling.mode", mode), sql, "[\"" + element + "\"]"))
                .isEqualTo("{\"(1,x)\"}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "numeric(6,2) | numeric(8,4) | \"fQ==\"",
                "timestamp(3) | timestamp(6) | 1577840523456",
                "date | timestamp | 18262",
                "text | numeric(6,2) | \"1234\""
            })
    void aValueThatMayBeOfAFormerTypeIsRefused(String former, String today, String wire) {
        assertThatThrownBy(() -> read(DEFAULTS, retyped(former, today), wire))
                .isInstanceOf(OpenCdcException.class)
                .hasMessageContainingAll("column v", Settings.CURRENT_TYPES);
    }

    @Test
    void aTypeChangeThatIsHarmlessOrVouchedForIsFollowed() throws IOException {
        assertThat(read(DEFAULTS, retyped("numeric(6,2)", "numeric(12,2)"), "\"fQ==\""))
                .isEqualTo(new BigDecimal("1.25"));
        assertThat(read(DEFAULTS, retyped("integer", "bigint"), "1")).isEqualTo(1L);
        assertThat(read(
                        DEFAULTS.with(Settings.CURRENT_TYPES, "true"),
                        retyped("numeric(6,2)", "numeric(8,4)"),
                        "\"AKYQ\""))
                .isEqualTo(new BigDecimal("4.2512"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"r", "\"r\"", "{\"schema\":{\"type\":\"string\",\"optional\":false},\"payload\":\"r\"}"})
    void aFlattenedRowsHeaderFromAnyConverter(String op) {
        Message message = Message.of("{\"id\":0}".getBytes(UTF_8)).withHeaders(Map.of("__op", Bytes.ofUtf8(op)));
        assertThat(change("debezium-flat", DEFAULTS, Catalog.empty(), message).operation())
                .isEqualTo(Operation.SNAPSHOT);
    }

    private static String retyped(String former, String today) {
        return "CREATE TABLE t (v %s); ALTER TABLE t ALTER v TYPE %s USING v::%2$s".formatted(former, today);
    }

    /** Column v of an insert without a schema, by a catalog that has been through its JSON form. */
    private @Nullable Object read(Settings settings, String sql, String wire) throws IOException {
        Path file = Files.writeString(folder.resolve("schema.sql"), sql);
        Catalog catalog = Sources.read(List.of(file), Database.POSTGRESQL).require(table -> true);
        String event = "{\"after\":{\"v\":" + wire
                + "},\"source\":{\"connector\":\"postgresql\",\"schema\":\"public\",\"table\":\"t\"},\"op\":\"c\"}";
        ChangeRecord change =
                change("debezium", settings, Catalog.fromJson(catalog.toJson()), Message.of(event.getBytes(UTF_8)));
        return ((StructuredData) Objects.requireNonNull(change.payload().after())).cell("v");
    }

    private static ChangeRecord change(String dialect, Settings settings, Catalog catalog, Message message) {
        return (ChangeRecord)
                Dialects.named(dialect, settings).reader(catalog).read(message).get(0);
    }
}
