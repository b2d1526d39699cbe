package dev.opencdc4j.schemas;

import static dev.opencdc4j.schemas.Orders.json;
import static dev.opencdc4j.schemas.Orders.places;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A dialect from another jar needs only to be listed as a service. */
public class OtherDialectTest {
    /** Inserts into one table, as bare rows. */
    public static final class Rows implements DialectProvider, SchemaProvider {
        @Override
        public String name() {
            return "rows";
        }

        @Override
        public String dialect() {
            return name();
        }

        @Override
        public String schema() {
            return "{\"type\":\"object\",\"required\":[\"id\"]}";
        }

        @Override
        public Dialect create(Settings settings) {
            return new Dialect() {
                @Override
                public EventReader reader(Catalog catalog) {
                    return message -> List.of(ChangeRecord.of(
                            Operation.CREATE,
                            Metadata.builder().table(TableName.of("orders")).build(),
                            null,
                            Change.of(null, StructuredData.of(Plain.object(Json.DEFAULT.parse(message.value()))))));
                }

                @Override
                public EventWriter writer(Catalog catalog) {
                    return event -> Written.of(Message.of(
                            ((ChangeRecord) event).payload().after().bytes().toByteArray()));
                }
            };
        }
    }

    @Test
    void getsItsOwnSchemaAndTheSharedChecks() {
        Validator validator = Validator.of("rows", Orders.CATALOG, Settings.none());

        assertThat(validator.validate(json("{'id':1,'status':'new'}"))).isEmpty();
        assertThat(places(validator.validate(json("{'status':'lost'}"))))
                .containsExactly("/id required", "/status enum");
    }
}
