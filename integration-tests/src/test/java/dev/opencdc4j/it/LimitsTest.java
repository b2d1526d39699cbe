package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.schemas.Violation;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Each limit in each dialect: what is at it is read, and what is past it is refused by the name of its setting. */
@ParameterizedClass
@MethodSource("dev.opencdc4j.dialect.Dialects#names")
record LimitsTest(String dialect) {
    private static final Settings DEFAULTS = Settings.connectorDefaults().withTable("public.t");
    private static final Settings RAISED = DEFAULTS.with(Map.of(
            Limits.COLUMNS, 5000, Limits.DEPTH, 999, Limits.DECIMAL_DIGITS, 200_000, Limits.DECIMAL_SCALE, 20_000));
    private static final ColumnType NUMERIC = new ColumnType.Decimal(null, null);

    /** The members that a dialect puts among the columns count too. */
    @Test
    void columns() {
        sent(ColumnType.INT32, Collections.nCopies(4085, 7)).assertRead(DEFAULTS);
        Sent wide = sent(ColumnType.INT32, Collections.nCopies(4096, 7));
        wide.assertRefusedBy(Limits.COLUMNS, DEFAULTS);
        if (Schemas.dialects().contains(dialect)) {
            assertThat(Validator.of(dialect, Catalog.empty(), DEFAULTS).validate(wide.message))
                    .extracting(Violation::rule)
                    .containsExactly("limit");
        }
    }

    @Test
    void digits() {
        sent(NUMERIC, List.of(BigDecimal.TEN.pow(131_072).subtract(BigDecimal.ONE)))
                .assertRead(DEFAULTS);
        sent(NUMERIC, List.of(BigDecimal.TEN.pow(131_072))).assertRefusedBy(Limits.DECIMAL_DIGITS, DEFAULTS);
    }

    @Test
    void scale() {
        sent(NUMERIC, List.of(BigDecimal.valueOf(1, 16_383))).assertRead(DEFAULTS);
        sent(NUMERIC, List.of(BigDecimal.valueOf(1, 16_384))).assertRefusedBy(Limits.DECIMAL_SCALE, DEFAULTS);
    }

    @Test
    void digitsOfAColumnWithAScale() {
        ColumnType type = new ColumnType.Decimal(60, 2);
        Sent sent = sent(type, List.of(BigDecimal.TEN.pow(50).setScale(2)));
        sent.assertRead(DEFAULTS.with(Limits.DECIMAL_DIGITS, "51"));
        sent.assertRefusedBy(Limits.DECIMAL_DIGITS, DEFAULTS.with(Limits.DECIMAL_DIGITS, "50"));
    }

    /** The limit counts the dialect's own levels too, and a schema takes several for each of a value's. */
    @Test
    void nesting() {
        nested(80).assertRead(DEFAULTS);
        nested(257).assertRefusedBy(Limits.DEPTH, DEFAULTS);
    }

    @Test
    void size() {
        Sent sent = sent(ColumnType.TEXT, List.of("x".repeat(100_000)));
        int size = sent.message.value().length;
        sent.assertRead(DEFAULTS.with(Map.of(Limits.MESSAGE_BYTES, size)));
        sent.assertRefusedBy(Limits.MESSAGE_BYTES, DEFAULTS.with(Map.of(Limits.MESSAGE_BYTES, size - 1)));
    }

    private Sent nested(int levels) {
        ColumnType type = ColumnType.INT32;
        Object value = 7;
        for (int i = 0; i < levels; i++) {
            type = new ColumnType.ListOf(type);
            value = List.of(value);
        }
        return sent(type, List.of(value));
    }

    /** A row of a key and these values. */
    private Sent sent(ColumnType type, List<?> values) {
        Table.Builder table = Table.named("public", "t")
                .column(Column.of("id", ColumnType.INT32).notNull())
                .key("id");
        StructuredData key = StructuredData.of(Map.of("id", 1));
        StructuredData.Builder row = key.toBuilder();
        for (int i = 0; i < values.size(); i++) {
            table.column(Column.of("c" + i, type));
            row.put("c" + i, values.get(i));
        }
        Catalog catalog = Catalog.of(table.build());
        Metadata metadata =
                Metadata.builder().table(TableName.of("public", "t")).build();
        ChangeRecord change = ChangeRecord.of(Operation.CREATE, metadata, key, Change.of(null, row.build()));
        Message message = Dialects.named(dialect, RAISED)
                .writer(catalog)
                .write(change)
                .messages()
                .get(0);
        return new Sent(dialect, catalog, change.payload().after(), message);
    }

    private record Sent(String dialect, Catalog catalog, Data row, Message message) {
        void assertRead(Settings settings) {
            ChangeRecord read = (ChangeRecord) Dialects.named(dialect, settings)
                    .reader(catalog)
                    .read(message)
                    .get(0);
            assertThat(read.payload().after().equals(row)).isTrue();
        }

        void assertRefusedBy(String limit, Settings settings) {
            assertThatThrownBy(() -> assertRead(settings))
                    .isInstanceOfSatisfying(
                            OpenCdcException.class, e -> assertThat(e.kind()).isEqualTo(OpenCdcException.Kind.LIMIT))
                    .hasMessageContaining(limit);
            assertRead(RAISED);
        }
    }
}
