package dev.opencdc4j.avro.internal.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.internal.json.JsonOut;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One schema being put together as plain JSON. It defines each record once, under a legal name of its own. */
public final class SchemaDraft {
    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /**
     * A field.
     *
     * @param name what it is called, legal in Avro or not
     * @param type its schema as plain JSON
     * @param more its other members, such as a default
     */
    public record Field(String name, Object type, Map<String, @Nullable Object> more) {
        public static Field required(String name, Object type) {
            return new Field(name, type, Map.of());
        }

        public static Field optional(String name, Object type) {
            return new Field(name, List.of("null", type), Collections.singletonMap("default", null));
        }
    }

    /** A JSON object of names and values in turn. */
    public static Map<String, @Nullable Object> object(Object... members) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put((String) members[i], members[i + 1]);
        }
        return object;
    }

    /** The definition of a record, or its name if one of this {@code identity} came before. */
    public Object record(
            Object identity, String fullName, Map<String, @Nullable Object> properties, Supplier<List<Field>> fields) {
        String known = names.get(identity);
        if (known != null) {
            return known;
        }
        String name =
                unique(AvroNames.legalFullName(fullName.contains(".") ? fullName : "opencdc4j." + fullName), taken);
        names.put(identity, name);
        Map<String, @Nullable Object> record = object("type", "record", "name", name, "fields", spell(fields.get()));
        record.putAll(properties);
        return record;
    }

    private static List<Object> spell(List<Field> fields) {
        Set<String> used = new HashSet<>();
        fields.forEach(field -> used.add(field.name));
        List<Object> spelt = new ArrayList<>();
        for (Field field : fields) {
            String legal = AvroNames.legal(field.name);
            boolean renamed = !legal.equals(field.name);
            Map<String, @Nullable Object> json =
                    object("name", renamed ? unique(legal, used) : legal, "type", field.type);
            json.putAll(field.more);
            if (renamed) {
                json.put(AvroNames.ORIGINAL, field.name);
            }
            spelt.add(json);
        }
        return spelt;
    }

    private static String unique(String name, Set<String> used) {
        String candidate = name;
        for (int n = 2; !used.add(candidate); n++) {
            candidate = name + "_" + n;
        }
        return candidate;
    }

    public static Schema finish(Object json) {
        Schema schema = SchemaParser.parseOwn(JsonOut.text(json));
        if (!UTF_8.newEncoder().canEncode(schema.toString())) {
            throw Codec.misfit("a name with half a surrogate pair, which UTF-8 cannot hold");
        }
        return schema;
    }
}
