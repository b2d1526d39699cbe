package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Also;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Named;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Others;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Required;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MapR's open format. */
final class Mapr {
    static final Generation.Description DESCRIPTION = new Generation.Description(
            "mapr",
            "MapR Database CDC, open format",
            Value.class,
            null,
            List.of("""
                    {"_id": "ada", "$opType": "$RECORD_UPDATE", "$opTime": 1700000000123, "$mutations": [
                      {"$fieldPath": "address.lines[0]", "$fieldOp": "$SET", "$fieldValue": "1 Mill Lane"},
                      {"$fieldPath": "visits", "$fieldOp": "$SET", "$fieldValue": {"$numberInt": 4}}]}""", "{\"_id\": \"ada\", \"$opType\": \"$RECORD_DELETE\", \"$opTime\": 1700000000456}"));

    private static final String DIGITS = "[+-]?([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]+)?";
    private static final String NUMBER =
            "'type': ['number', 'string'], 'title': 'a number', 'pattern': '^" + DIGITS + "$'";
    private static final String WHOLE = NUMBER + ", 'multipleOf': 1, ";
    private static final String LONG = WHOLE + "'minimum': -9223372036854775808, 'maximum': 9223372036854775807";
    private static final String DAY = "[+-]?[0-9]{4,9}-[0-9]{2}-[0-9]{2}";
    private static final String CLOCK = "[0-9]{2}:[0-9]{2}(:[0-9]{2})?([.][0-9]{1,9})?";
    private static final String BASE64 = "'type': 'string', 'title': 'base64', 'pattern': '^[A-Za-z0-9+/=\\r\\n]*$'";

    private Mapr() {}

    @Says(
            "A change record of MapR Database (HPE Data Fabric) in the open format. All but an update with $SET is inferred from the vendor's Java API.")
    @Keywords("'type': 'object'")
    @When(has = "$opType", is = "$RECORD_DELETE", then = Delete.class)
    @When(has = "$$document", then = Change.class)
    @When(has = "$document", then = Change.class)
    @When(has = "$opType", is = "$RECORD_UPDATE", then = Update.class)
    @When(has = "$mutations", then = Insert.class)
    @When(fits = "'propertyNames': {'enum': ['_id', '$opType', '$opTime']}", then = Update.class)
    @When(fits = "'propertyNames': {'pattern': '^([$]opType|[$]opTime|[^$].*)$'}", then = Document.class)
    @When(then = Update.class)
    record Value(
            @Named("_id") @Required Id id,

            @Named("$opType") @Required @Keywords("'enum': ['$RECORD_INSERT', '$RECORD_UPDATE', '$RECORD_DELETE']")
            String type,

            @Named("$opTime") OpTime time) {}

    @Says("The document's id: text, or bytes.")
    @Keywords("'type': ['string', 'object'], 'maxProperties': 1")
    record Id(@Named("$binary") @Required @Keywords(BASE64) Object bytes) {}

    @Says("Unix milliseconds.")
    @Keywords("'type': ['integer', 'object', 'null'], 'maxProperties': 1")
    record OpTime(
            @Named("$numberLong") @Required @Keywords(LONG) Object tagged) {}

    @Says("A delete goes by its id alone.")
    record Delete() {}

    @Keywords("'required': ['$mutations']")
    @Also(Change.class)
    record Update() {}

    @Says("An insert sets the whole document, or each field. Without mutations, the fields stand beside $opType.")
    @Also(Change.class)
    record Insert(
            @Named("$mutations") @Keywords("'type': 'array', 'minItems': 1")
            Object mutations) {}

    record Change(
            @Named("$mutations") @Nullable List<Mutation> mutations,
            @Named("$$document") Document document,
            @Named("$document") Document plainDocument) {}

    @Keywords("'type': 'object'")
    @When(
            has = "$fieldOp",
            is = {"$SET", "$PUT"},
            then = Assignment.class)
    @When(has = "$fieldOp", is = "$MERGE", then = Merge.class)
    @When(
            has = "$fieldOp",
            is = {"$DELETE", "$DELETE_EXACT"},
            then = Removal.class)
    record Mutation(
            @Named("$fieldPath")
            @Says("Names joined by dots, with indexes in brackets. The empty path is the whole document.")
            String path,

            @Named("$fieldOp")
            @Required
            @Keywords("'enum': ['$SET', '$PUT', '$MERGE', '$DELETE', '$DELETE_EXACT', '$NULL']")
            String op) {}

    @Keywords("'required': ['$fieldPath', '$fieldValue']")
    @When(has = "$fieldPath", is = "", then = WholeDocument.class)
    @When(has = "$fieldPath", then = OneField.class)
    record Assignment() {}

    record WholeDocument(@Named("$fieldValue") Document value) {}

    @Also(Column.class)
    record OneField(@Named("$fieldValue") AnyValue value) {}

    record Merge(
            @Named("$fieldPath") @Required Object path,
            @Named("$fieldValue") @Required Members value) {}

    @Keywords("'required': ['$fieldPath']")
    record Removal() {}

    @Keywords("'type': ['object', 'null']")
    @Others(AnyValue.class)
    @Also(Row.class)
    record Document() {}

    @Keywords("'type': 'object'")
    @Others(AnyValue.class)
    record Members() {}

    @Says("A whole document. The schema of a table lists its columns.")
    record Row() {}

    @Says("A mutation that sets a field. The schema of a table lists its columns.")
    record Column() {}

    @Says("Any value. A bare number is a double, and an object whose one member is a tag is a value of that type.")
    @Keywords("'items': {'$ref': '#/definitions/anyValue'}")
    @When(fits = "'type': 'object', 'maxProperties': 1", then = Tagged.class)
    @When(fits = "'type': 'object'", then = Members.class)
    record AnyValue() {}

    @Others(AnyValue.class)
    record Tagged(
            @Named("$numberByte") @Keywords(WHOLE + "'minimum': -128, 'maximum': 127")
            Object int8,

            @Named("$numberShort") @Keywords(WHOLE + "'minimum': -32768, 'maximum': 32767")
            Object int16,

            @Named("$numberInt") @Keywords(WHOLE + "'minimum': -2147483648, 'maximum': 2147483647")
            Object int32,

            @Named("$numberLong") @Keywords(LONG) Object int64,

            @Named("$numberFloat")
            @Keywords(
                    "'type': ['number', 'string'], 'title': 'a number', 'pattern': '^(NaN|-?Infinity|" + DIGITS + ")$'")
            Object float32,

            @Named("$decimal") @Keywords(NUMBER) Object decimal,

            @Named("$dateDay") @Keywords("'title': 'a date such as 2024-02-29', 'pattern': '^" + DAY + "$'")
            String day,

            @Named("$time") @Keywords("'title': 'a time such as 13:14:15.500', 'pattern': '^" + CLOCK + "$'")
            String time,

            @Named("$date")
            @Keywords("'title': 'a timestamp such as 2024-02-29T13:14:15.500Z', 'pattern': '^" + DAY + "[T ]" + CLOCK
                    + "(Z|[+-][0-9:]+)$'")
            String instant,

            @Named("$interval") @Says("Milliseconds.") @Keywords(LONG)
            Object interval,

            @Named("$binary") @Keywords(BASE64) Object binary) {}
}
