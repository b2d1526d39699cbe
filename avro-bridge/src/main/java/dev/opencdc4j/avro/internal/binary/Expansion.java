package dev.opencdc4j.avro.internal.binary;

import static java.util.Collections.singletonList;

import dev.opencdc4j.error.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a schema's JSON stands for once its names are followed. A flat, short text can stand for one that no recursive
 * walk gets through, and on which Avro's parser spends minutes. Whether it is a schema at all is left to that parser.
 */
final class Expansion {
    private static final Set<String> PRIMITIVES =
            Set.of("null", "boolean", "int", "long", "float", "double", "bytes", "string");
    private static final int NODES_PER_COLUMN = 32;

    private final Limits limits;
    private final Map<String, Size> named = new HashMap<>();
    private long characters;
    private long containers;
    private boolean recursive;

    private record Size(int height, long nodes) {
        static final Size LEAF = new Size(0, 1);
    }

    Expansion(Limits limits) {
        this.limits = limits;
    }

    /** Checks a schema of {@code length} characters, which may use the names of those before it. */
    void check(@Nullable Object json, int length) {
        characters += length;
        of(json, "");
        if (recursive) {
            // A walk may pass through every one before it comes round.
            limits.checkDepth((int) containers);
        }
    }

    private Size of(@Nullable Object json, String namespace) {
        if (json instanceof List<?> branches) {
            return sum(branches, namespace, 0);
        } else if (json instanceof Map<?, ?> schema) {
            return defined(schema, namespace);
        } else if (json instanceof String name && !PRIMITIVES.contains(name)) {
            Size known = named.getOrDefault(fullName(name, namespace), named.get(fullName(name, "")));
            recursive |= known == null;
            return known == null ? Size.LEAF : known;
        }
        return Size.LEAF;
    }

    private Size defined(Map<?, ?> schema, String outer) {
        String name = fullName(
                String.valueOf(schema.get("name")), schema.get("namespace") instanceof String own ? own : outer);
        return switch (schema.get("type") instanceof String type ? type : "") {
            case "record", "error" -> {
                List<?> fields = schema.get("fields") instanceof List<?> list ? list : List.of();
                List<?> types = fields.stream()
                        .map(field -> field instanceof Map<?, ?> members ? members.get("type") : field)
                        .toList();
                yield remember(name, sum(types, name.substring(0, name.lastIndexOf('.')), 1));
            }
            case "enum", "fixed" -> remember(name, Size.LEAF);
            case "array" -> sum(singletonList(schema.get("items")), outer, 1);
            case "map" -> sum(singletonList(schema.get("values")), outer, 1);
            default -> of(schema.get("type"), outer);
        };
    }

    private Size remember(String name, Size size) {
        named.put(name, size);
        return size;
    }

    private Size sum(List<?> parts, String namespace, int levels) {
        int height = 0;
        long nodes = 1;
        for (Object part : parts) {
            Size size = of(part, namespace);
            height = Math.max(height, size.height);
            nodes += size.nodes;
        }
        containers += levels;
        limits.checkDepth(height + levels);
        // What is spelt out is paid for by its text.
        limits.checkColumns((int) Math.min(Integer.MAX_VALUE, (nodes - characters) / NODES_PER_COLUMN));
        return new Size(height + levels, nodes);
    }

    private static String fullName(String name, String namespace) {
        return name.contains(".") ? name : namespace + "." + name;
    }
}
