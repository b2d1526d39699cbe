package dev.opencdc4j.dialects.debeziumflat;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.envelope.SourceFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the ExtractNewRecordState transformation. What it adds to a row are parts of the envelope, named
 * here by their path: {@code op}, {@code ts_ms}, {@code source.table}, {@code transaction.id}.
 */
final class Extraction {
    static final String DELETED = "__deleted";

    private static final Set<String> ENVELOPE_PARTS = Set.of("op", "ts_ms", "ts_us", "ts_ns");
    private static final Set<String> TRANSACTION_PARTS = Set.of("id", "total_order", "data_collection_order");

    /** Whether a delete becomes a row with {@link #DELETED}. */
    final boolean rewritesDeletes;

    final boolean keepsTombstones;
    /** By path, the names of the added fields; empty if the settings list none. */
    final Map<String, String> fields;

    private final String prefix;
    private final Map<String, String> headers;
    private final String headerPrefix;

    Extraction(Settings all) {
        String transform = all.asMap().entrySet().stream()
                .filter(entry -> entry.getKey().matches("transforms\\.[^.]+\\.type")
                        && entry.getValue().endsWith(".ExtractNewRecordState"))
                .map(entry -> entry.getKey().substring(0, entry.getKey().length() - "type".length()))
                .findFirst()
                .orElse("transforms.unwrap.");
        Optional<String> old = all.choice(transform + "delete.handling.mode", List.of("drop", "none", "rewrite"));
        String deletes = all.choice(
                        transform + "delete.tombstone.handling.mode",
                        List.of("drop", "tombstone", "delete-to-tombstone", "rewrite", "rewrite-with-tombstone"))
                .orElse(null);
        rewritesDeletes = deletes != null
                ? deletes.startsWith("rewrite")
                : old.orElse("rewrite").equals("rewrite");
        keepsTombstones = deletes != null
                ? deletes.endsWith("tombstone")
                : old.orElse("none").equals("none") || !all.flag(transform + "drop.tombstones", true);
        prefix = all.get(transform + "add.fields.prefix").orElse("__");
        headerPrefix = all.get(transform + "add.headers.prefix").orElse("__");
        fields = names(all.get(transform + "add.fields").orElse(""), prefix);
        headers = names(all.get(transform + "add.headers").orElse(""), headerPrefix);
    }

    /** Each item is {@code table}, {@code source.ts_ms}, or either with {@code :newName}. */
    private static Map<String, String> names(String list, String prefix) {
        Map<String, String> names = new LinkedHashMap<>();
        for (String item : list.split(",", -1)) {
            List<String> parts = List.of(item.strip().split(":", 2));
            if (!parts.get(0).isEmpty()) {
                names.put(
                        parts.get(0).contains(".") ? parts.get(0) : pathOfSimple(parts.get(0)),
                        prefix + (parts.size() > 1 ? parts.get(1) : parts.get(0).replace('.', '_')));
            }
        }
        return names;
    }

    private static String pathOfSimple(String name) {
        return ENVELOPE_PARTS.contains(name)
                ? name
                : (TRANSACTION_PARTS.contains(name) ? "transaction." : "source.") + name;
    }

    /** The path of a field that the transformation added, or null for a column. */
    @Nullable
    String pathOfField(String name) {
        return name.equals(DELETED) ? DELETED : pathOf(name, fields, prefix);
    }

    @Nullable
    String pathOfHeader(String name) {
        return name.startsWith("__debezium") ? null : pathOf(name, headers, headerPrefix);
    }

    /** Where the settings do not list them, only names that Debezium, or our writer, would add are taken for such. */
    private static @Nullable String pathOf(String name, Map<String, String> listed, String prefix) {
        if (!listed.isEmpty() || prefix.isEmpty() || !name.startsWith(prefix)) {
            return listed.entrySet().stream()
                    .filter(entry -> entry.getValue().equals(name))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElse(null);
        }
        String bare = name.substring(prefix.length());
        if (bare.startsWith("source_") || bare.startsWith("transaction_")) {
            return bare.replaceFirst("_", ".");
        }
        return ENVELOPE_PARTS.contains(bare) || TRANSACTION_PARTS.contains(bare) || SourceFields.isMember(bare)
                ? pathOfSimple(bare)
                : null;
    }

    /** The name of the field for a part of the envelope, or null if the settings list fields and not this one. */
    @Nullable
    String fieldOf(String path) {
        if (!fields.isEmpty() || prefix.isEmpty()) {
            return fields.get(path);
        }
        String last = path.substring(path.indexOf('.') + 1);
        boolean simple = path.equals(last)
                || (path.startsWith("source.") && SourceFields.isMember(last) && !ENVELOPE_PARTS.contains(last));
        return prefix + (simple ? last : path.replaceFirst("\\.", "_"));
    }
}
