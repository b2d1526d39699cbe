package dev.opencdc4j.avro.internal.binary;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import java.util.List;
import java.util.Objects;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Avro's parser, within limits. It takes what converters really write, such as a hyphen in a namespace. */
public final class SchemaParser {
    private SchemaParser() {}

    public static Schema parse(String text, Limits limits) {
        return parse(List.of(text), limits);
    }

    /** The last of these schemas, each of which may use the names of those before it. */
    public static Schema parse(List<String> texts, Limits limits) {
        Schema.Parser parser = parser();
        Expansion expansion = new Expansion(limits);
        Schema last = null;
        for (String text : texts) {
            try {
                expansion.check(Json.within(limits).parse(text), text.length());
                last = parser.parse(text);
            } catch (OpenCdcException e) {
                throw e.at("the Avro schema");
            } catch (RuntimeException e) {
                // Avro reports some faults of a schema as IllegalArgumentException or NullPointerException.
                String said = String.valueOf(e.getMessage());
                throw new OpenCdcException(
                        Kind.SYNTAX, "not a valid Avro schema: " + said.substring(0, Math.min(said.length(), 200)), e);
            }
        }
        return Objects.requireNonNull(last);
    }

    /** A schema that we made ourselves, of what was within its limits. */
    static Schema parseOwn(String text) {
        return parser().parse(text);
    }

    private static Schema.Parser parser() {
        return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    }
}
