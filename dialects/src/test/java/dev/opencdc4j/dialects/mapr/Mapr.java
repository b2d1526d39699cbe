package dev.opencdc4j.dialects.mapr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.JsonNumber;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Short ways to read and write events. Test JSON has single quotes for double ones. */
final class Mapr {
    static final Settings SETTINGS = Settings.none().withTable("t");

    private Mapr() {}

    static Dialect dialect(Settings settings) {
        return Dialects.named("mapr", settings);
    }

    static Message message(String json) {
        return Message.of(json.replace('\'', '"').getBytes(UTF_8));
    }

    static ChangeRecord read(String json, Table... tables) {
        return read(message(json), tables);
    }

    static ChangeRecord read(Message message, Table... tables) {
        return (ChangeRecord)
                dialect(SETTINGS).reader(Catalog.of(tables)).read(message).get(0);
    }

    static Written write(Event event, Table... tables) {
        return dialect(SETTINGS).writer(Catalog.of(tables)).write(event);
    }

    static String insert(String document) {
        return "{'_id':'k','$opType':'$RECORD_INSERT','$$document':" + document + "}";
    }

    static String update(String mutations) {
        return "{'_id':'k','$opType':'$RECORD_UPDATE','$opTime':1700000000123,'$mutations':[" + mutations + "]}";
    }

    static String set(String path, String value) {
        return "{'$fieldPath':'" + path + "','$fieldOp':'$SET','$fieldValue':" + value + "}";
    }

    static StructuredData after(ChangeRecord change) {
        return (StructuredData) Objects.requireNonNull(change.payload().after());
    }

    static StructuredData row(@Nullable Object... namesAndValues) {
        StructuredData.Builder row = StructuredData.builder();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            row.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return row.build();
    }

    static ChangeRecord change(Operation operation, @Nullable Data key, @Nullable Data before, @Nullable Data after) {
        return ChangeRecord.of(
                operation, Metadata.builder().table(TableName.of("t")).build(), key, Change.of(before, after));
    }

    static OpenCdcException failure(Runnable action) {
        OpenCdcException failure = catchThrowableOfType(OpenCdcException.class, action::run);
        assertThat(failure).as("a refusal").isNotNull();
        return failure;
    }

    /** A message's JSON value, in which numbers are equal however they are spelt. */
    static Object json(Message message) {
        return numeric(Objects.requireNonNull(Json.DEFAULT.parse(Objects.requireNonNull(message.value()))));
    }

    private static Object numeric(Object plain) {
        if (plain instanceof Map<?, ?> map) {
            return Plain.mapValues(map, (name, member) -> numeric(member));
        } else if (plain instanceof List<?> list) {
            return Plain.mapElements(list, Mapr::numeric);
        }
        return plain instanceof Number || plain instanceof JsonNumber
                ? new BigDecimal(plain.toString()).stripTrailingZeros()
                : plain;
    }
}
