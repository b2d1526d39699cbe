package dev.opencdc4j.it;

import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * One random change to a JSON value.
 *
 * @param pointer the place that was changed
 * @param json the changed value
 */
record Mutation(String pointer, String json) {
    private static final List<?> VALUES = Plain.array(Json.DEFAULT.parse("""
            [null, true, false, 0, 1, -1, 128, 1900, 32768, 86400001, 2147483648, -2147483649, 9223372036854775808,
             1.0, 1.5, 1e2, 1e39, 1e400, "", "x", "7", "1.5", "1/3", "NaN", "AAAA", "AA\\nAA", "f39/f39/f39/f39/f39/f39/f39/f39/",
             "2023-02-30", "2024-02-29", "0000-00-00", "13:14:15Z", "2024-02-29T13:14:15.1234567Z", "__debezium_unavailable_value",
             "X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==", "\\uFF10\\uFF10000000-0000-0000-0000-000000000000",
             [], [null], [1], ["x"], [["k", "v"]], {}, {"a": 1}, {"$numberInt": 5}, {"$numberLong": "x"}, {"$date": 1},
             {"$decimal": "1e30"}, {"$dateDay": "2024-02-29"}]"""));
    private static final List<List<String>> OPERATIONS = List.of(
            List.of("c", "r", "u", "d", "t", "m"),
            List.of("create", "snapshot", "update", "delete", "insert", "heartbeat", "CREATE", "3"),
            List.of("$RECORD_INSERT", "$RECORD_UPDATE", "$RECORD_DELETE"),
            List.of("$SET", "$PUT", "$MERGE", "$DELETE", "$NULL"),
            List.of("true", "false"));
    private static final Set<String> OPERATION_MEMBERS = Set.of(
            "op", "__op", "__deleted", "operation", "is_delete", "is_heartbeat", "$opType", "$fieldOp", "$fieldPath");

    /** Stands for a second member of one name, which a map cannot hold. */
    private static final String AGAIN = "<again>";

    static Mutation of(byte[] original, Random random) {
        Object json = editable(Json.DEFAULT.parse(original));
        List<Place> places = new ArrayList<>();
        collect(json, "", places);
        // A schema block has most of the places, and would get most of the changes.
        boolean inBlock = random.nextInt(8) == 0;
        List<Place> chosen = places.stream()
                .filter(place -> inBlock || !place.pointer.startsWith("/schema/"))
                .toList();
        List<Place> operations = chosen.stream()
                .filter(place -> OPERATION_MEMBERS.contains(place.name))
                .toList();
        Place place = pick(random.nextInt(8) == 0 && !operations.isEmpty() ? operations : chosen, random);
        place.change(random);
        return new Mutation(place.pointer, JsonOut.text(json).replace(AGAIN, ""));
    }

    /** Whether the change decides what the rest of the event must be. */
    boolean swapsOperation() {
        return OPERATION_MEMBERS.contains(pointer.substring(pointer.lastIndexOf('/') + 1));
    }

    private record Place(String pointer, Object parent, Object name) {
        @SuppressWarnings("unchecked")
        void change(Random random) {
            Object other = random.nextInt(12) == 0 ? "long ".repeat(60) : pick(VALUES, random);
            if (parent instanceof List<?> list) {
                ((List<Object>) list).set((Integer) name, other);
                return;
            }
            Map<Object, Object> members = (Map<Object, Object>) parent;
            switch (random.nextInt(10)) {
                case 0, 1 -> members.remove(name);
                case 2 -> members.put(name + AGAIN, random.nextBoolean() ? null : other);
                case 3 -> members.put(name.toString().toUpperCase(Locale.ROOT), members.remove(name));
                default ->
                    members.put(
                            name,
                            OPERATIONS.stream()
                                    .filter(words ->
                                            words.contains(String.valueOf(members.get(name))) && random.nextBoolean())
                                    .<Object>map(words -> pick(words, random))
                                    .findFirst()
                                    .orElse(other));
            }
        }
    }

    private static void collect(Object json, String pointer, List<Place> places) {
        Map<Object, Object> parts = new LinkedHashMap<>();
        if (json instanceof Map<?, ?> members) {
            parts.putAll(members);
        } else if (json instanceof List<?> elements) {
            elements.forEach(element -> parts.put(parts.size(), element));
        }
        parts.forEach((name, part) -> {
            String inner = pointer + "/" + name.toString().replace("~", "~0").replace("/", "~1");
            places.add(new Place(inner, json, name));
            collect(part, inner, places);
        });
    }

    private static Object editable(Object json) {
        if (json instanceof Map<?, ?> members) {
            return new LinkedHashMap<>(Plain.mapValues(members, (name, member) -> editable(member)));
        }
        return json instanceof List<?> elements
                ? new ArrayList<>(Plain.mapElements(elements, Mutation::editable))
                : json;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
