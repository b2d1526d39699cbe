package dev.opencdc4j.table;

import static dev.opencdc4j.internal.json.Plain.member;
import static dev.opencdc4j.internal.json.Plain.optional;

import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link ColumnType} in catalog JSON: its kind alone, or an object of {@code kind} and parameters. */
final class ColumnTypeJson {
    private static final Pattern INTEGER = Pattern.compile("(u?)int(8|16|24|32|64)");
    private static final Set<String> MEMBERS =
            Set.of("kind", "precision", "scale", "maxLength", "length", "name", "labels", "element", "value", "fields");

    private ColumnTypeJson() {}

    static Object write(ColumnType type) {
        if (type instanceof Simple simple) {
            return id(simple);
        } else if (type instanceof ColumnType.Int integer) {
            return (integer.unsigned() ? "uint" : "int") + integer.bits();
        } else if (type instanceof ColumnType.Decimal decimal) {
            return kind("decimal", "precision", decimal.precision(), "scale", decimal.scale());
        } else if (type instanceof ColumnType.Text text) {
            return kind("text", "maxLength", text.maxLength());
        } else if (type instanceof ColumnType.Binary binary) {
            return kind("binary", "maxLength", binary.maxLength());
        } else if (type instanceof ColumnType.BitString bits) {
            return kind(bits.varying() ? "varbit" : "bit", "length", bits.length());
        } else if (type instanceof Temporal temporal) {
            return kind(id(temporal.kind()), "precision", temporal.precision());
        } else if (type instanceof ColumnType.Enumeration enumeration) {
            return kind("enum", "name", enumeration.name(), "labels", enumeration.labels());
        } else if (type instanceof ColumnType.LabelSet set) {
            return kind("set", "labels", set.labels());
        } else if (type instanceof ColumnType.ListOf list) {
            return kind("list", "element", write(list.element()));
        } else if (type instanceof ColumnType.MapOf map) {
            return kind("map", "value", write(map.value()));
        }
        return kind("struct", "fields", CatalogJson.writeColumns(((ColumnType.Struct) type).fields()));
    }

    private static Object kind(String kind, @Nullable Object... namesAndValues) {
        Map<Object, Object> json = new LinkedHashMap<>(Map.of("kind", kind));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null) {
                json.put(String.valueOf(namesAndValues[i]), value);
            }
        }
        return json.size() == 1 ? kind : json;
    }

    static ColumnType read(@Nullable Object plain) {
        Map<String, @Nullable Object> json =
                plain instanceof String ? Map.of("kind", plain) : CatalogJson.only(MEMBERS, Plain.object(plain));
        String kind = member(json, "kind", Plain::string);
        return switch (kind) {
            case "decimal" ->
                new ColumnType.Decimal(size(json, "precision"), optional(json, "scale", within(-16_383, 16_383)));
            case "text" -> new ColumnType.Text(size(json, "maxLength"));
            case "binary" -> new ColumnType.Binary(size(json, "maxLength"));
            case "bit", "varbit" -> new ColumnType.BitString(size(json, "length"), kind.equals("varbit"));
            case "enum" ->
                new ColumnType.Enumeration(
                        optional(json, "name", Plain::string), member(json, "labels", Plain::strings));
            case "set" -> new ColumnType.LabelSet(member(json, "labels", Plain::strings));
            case "list" -> new ColumnType.ListOf(member(json, "element", ColumnTypeJson::read));
            case "map" -> new ColumnType.MapOf(member(json, "value", ColumnTypeJson::read));
            case "struct" -> new ColumnType.Struct(member(json, "fields", CatalogJson::readColumns));
            default -> readScalar(kind, json);
        };
    }

    private static ColumnType readScalar(String kind, Map<String, @Nullable Object> json) {
        Matcher integer = INTEGER.matcher(kind);
        if (integer.matches()) {
            return new ColumnType.Int(
                    Integer.parseInt(integer.group(2)), !integer.group(1).isEmpty());
        }
        return find(Temporal.Kind.class, kind)
                .<ColumnType>map(temporal -> new Temporal(temporal, optional(json, "precision", within(0, 9), 6)))
                .or(() -> find(Simple.class, kind))
                .orElseThrow(() -> Plain.unexpected("a column type such as int32, text, decimal or timestamp", kind));
    }

    private static @Nullable Integer size(Map<String, @Nullable Object> json, String name) {
        return optional(json, name, within(0, Integer.MAX_VALUE));
    }

    private static Plain.Reader<Integer> within(int least, int most) {
        return plain -> {
            int value = Plain.int32(plain);
            if (value < least || value > most) {
                throw Plain.unexpected("a number from " + least + " to " + most, plain);
            }
            return value;
        };
    }

    static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E>> Plain.Reader<E> constant(Class<E> type) {
        return plain -> find(type, Plain.string(plain))
                .orElseThrow(() -> Plain.unexpected(
                        "one of "
                                + Arrays.stream(type.getEnumConstants())
                                        .map(ColumnTypeJson::id)
                                        .toList(),
                        plain));
    }

    private static <E extends Enum<E>> Optional<E> find(Class<E> type, String id) {
        return Arrays.stream(type.getEnumConstants())
                .filter(each -> id(each).equals(id))
                .findFirst();
    }
}
