package dev.opencdc4j.avro.internal.binary;

import dev.opencdc4j.dialects.internal.connect.FieldNames;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/** Avro allows few names. A field that had to get another keeps its own in a property. */
public final class AvroNames {
    static final String ORIGINAL = "opencdc4j.name";

    private static final Pattern LEGAL = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private AvroNames() {}

    /** What the field is really called. */
    public static String of(Schema.Field field) {
        return Objects.requireNonNullElse(field.getProp(ORIGINAL), field.name());
    }

    static String legal(String name) {
        return LEGAL.matcher(name).matches() ? name : name.isEmpty() ? "_" : FieldNames.AVRO.adjust(name);
    }

    static String legalFullName(String name) {
        return Arrays.stream(name.split("\\.", -1)).map(AvroNames::legal).collect(Collectors.joining("."));
    }
}
