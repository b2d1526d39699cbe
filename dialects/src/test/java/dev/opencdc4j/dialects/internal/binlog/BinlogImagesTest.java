package dev.opencdc4j.dialects.internal.binlog;

import static dev.opencdc4j.dialects.internal.binlog.Binlog.NOTES;
import static dev.opencdc4j.dialects.internal.binlog.Binlog.event;
import static dev.opencdc4j.dialects.internal.binlog.Binlog.read;
import static dev.opencdc4j.dialects.internal.binlog.Binlog.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rows before and after, by which members {@code data} and {@code old} have. */
class BinlogImagesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            | 'id':1,'title':'b','body':'x','stars':2 | 'title':null | {id=1, title=null, body=x, stars=2} | {id=1, title=b, body=x, stars=2}
            | 'id':2,'title':null,'body':'x','stars':2 | 'id':1 | {id=1, title=null, body=x, stars=2} | {id=2, title=null, body=x, stars=2}
            | 'id':1,'title':'b' | | null | {id=1, title=b, body=?, stars=?}
            | 'id':2,'title':'b' | 'id':1 | {id=1, title=?, body=?, stars=?} | {id=2, title=b, body=?, stars=?}
            | 'id':1,'title':'b' | 'title':'a' | {id=1, title=a, body=?} | {id=1, title=b, body=?}
            full | 'id':2,'title':'b' | 'id':1 | {id=1, title=b} | {id=2, title=b}
            minimal | 'id':2,'title':'b','body':'x','stars':2 | 'id':1 | {id=1, title=?, body=?, stars=?} | {id=2, title=b, body=x, stars=2}
            noblob | 'id':1,'title':'b','body':'x','stars':2 | 'stars':1 | {id=1, title=b, body=?, stars=1} | {id=1, title=b, body=x, stars=2}
            """)
    void anUpdate(@Nullable String image, String data, @Nullable String old, String before, String after) {
        Settings settings = image == null ? Settings.none() : Settings.none().with("binlog_row_image", image);
        for (String dialect : List.of("maxwell", "canal")) {
            ChangeRecord change = read(dialect, settings, NOTES, event(dialect, "update", data, old, ""));
            assertThat(shown(change.payload().before())).isEqualTo(before);
            assertThat(shown(change.payload().after())).isEqualTo(after);

            Message written = Dialects.named(dialect, Settings.none())
                    .writer(Catalog.of(NOTES))
                    .write(change)
                    .messages()
                    .get(0);
            assertThat(read(dialect, Settings.none(), NOTES, written).payload()).isEqualTo(change.payload());
        }
    }

    private static String shown(@Nullable Data row) {
        return String.valueOf(row).replace("UNAVAILABLE", "?");
    }

    @Test
    void withoutNullsAColumnOutsideOldMayHaveBeenNull() {
        Change change = read(
                        "maxwell",
                        Settings.none().with("output_nulls", "false"),
                        NOTES,
                        event("maxwell", "update", "'id':1,'title':'b'", "'stars':3", ""))
                .payload();
        assertThat(shown(change.after())).isEqualTo("{id=1, title=b, stars=null, body=null}");
        assertThat(shown(change.before())).isEqualTo("{id=1, title=?, stars=3, body=null}");
    }

    @Test
    void aDefaultStandsInOnlyIfMaxwellIsKnownToSendNulls() {
        Table table = table(Column.of("stars", ColumnType.INT32).withDefault(new Default.Constant(3)));
        Message insert = event("maxwell", "insert", "'id':1", null, "");
        assertThat(shown(read("maxwell", Settings.none(), table, insert)
                        .payload()
                        .after()))
                .isEqualTo("{id=1, stars=?}");
        assertThat(shown(read("maxwell", Settings.connectorDefaults(), table, insert)
                        .payload()
                        .after()))
                .isEqualTo("{id=1}");
    }

    @ParameterizedTest
    @CsvSource({
        "maxwell, exclude_columns, '/b.dy/,other'",
        "canal, canal.instance.filter.black.field, 'other.t:a,shop.Notes:BODY/x'",
        "canal, canal.instance.filter.field, shop.notes:id/title/stars"
    })
    void anExcludedColumnIsUnavailable(String dialect, String key, String setting) {
        ChangeRecord change = read(
                dialect,
                Settings.connectorDefaults().with(key, setting),
                NOTES,
                event(dialect, "insert", "'id':1,'title':'a'", null, ""));
        assertThat(shown(change.payload().after())).isEqualTo("{id=1, title=a, body=?}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"maxwell", "canal"})
    void anUpdateThatChangesNothingKeepsItsOldRow(String dialect) {
        StructuredData row = StructuredData.of(Map.of("n", "same"));
        ChangeRecord update = ChangeRecord.of(
                Operation.UPDATE, Metadata.builder().table(TableName.of("log")).build(), null, Change.of(row, row));
        Message written = Dialects.named(dialect, Settings.none())
                .writer()
                .write(update)
                .messages()
                .get(0);
        assertThat(read(dialect, Settings.none(), NOTES, written).payload()).isEqualTo(update.payload());
    }

    @ParameterizedTest
    @ValueSource(strings = {"maxwell", "canal"})
    void anInsertCannotLeaveAColumnUnsaid(String dialect) {
        ChangeRecord insert = ChangeRecord.of(
                Operation.CREATE,
                Metadata.builder().table(NOTES.name()).build(),
                null,
                Change.of(
                        null,
                        StructuredData.builder()
                                .put("id", 1)
                                .unavailable("body")
                                .build()));
        assertThatThrownBy(() -> Dialects.named(dialect, Settings.none())
                        .writer(Catalog.of(NOTES))
                        .write(insert))
                .hasMessageContaining("column body")
                .hasMessageContaining("cannot carry");
    }
}
