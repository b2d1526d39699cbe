package dev.opencdc4j.conformance.codec;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.TimeParser;
import dev.opencdc4j.model.Change;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Data;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.FieldPath;
import dev.opencdc4j.model.Heartbeat;
import dev.opencdc4j.model.LogPosition;
import dev.opencdc4j.model.LogicalMessage;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.model.MetadataKey;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.Patch;
import dev.opencdc4j.model.Position;
import dev.opencdc4j.model.SchemaChange;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.model.TransactionMarker;
import dev.opencdc4j.model.Truncate;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An event as the protocol spells it. */
final class EventJson {
    static final Set<String> MEMBERS = Set.of(
            "kind",
            "operation",
            "key",
            "before",
            "after",
            "previousKey",
            "nextKey",
            "patch",
            "position",
            "metadata",
            "table",
            "schema",
            "database",
            "connector",
            "transaction",
            "createdAt",
            "readAt",
            "log",
            "ddl",
            "eventCount",
            "prefix",
            "content",
            "optional");

    /** The members that hold a tagged value. */
    static final Set<String> TAGGED = Set.of("key", "before", "after", "previousKey", "nextKey", "value");

    private EventJson() {}

    static Map<String, @Nullable Object> of(Event event) {
        Map<String, @Nullable Object> json = ownMembers(event);
        Metadata metadata = event.metadata();
        metadata.table().ifPresent(table -> json.put("table", table.name()));
        metadata.get(MetadataKey.SCHEMA).ifPresent(schema -> json.put("schema", schema));
        metadata.get(MetadataKey.DATABASE).ifPresent(database -> json.put("database", database));
        metadata.get(MetadataKey.CONNECTOR).ifPresent(connector -> json.put("connector", connector));
        metadata.get(MetadataKey.TRANSACTION).ifPresent(id -> json.put("transaction", id));
        metadata.createdAt().ifPresent(time -> json.put("createdAt", Spelling.of(time)));
        metadata.readAt().ifPresent(time -> json.put("readAt", Spelling.of(time)));
        metadata.log()
                .ifPresent(log -> json.put(
                        "log", Members.of("file", log.file(), "offset", "" + log.offset(), "row", "" + log.row())));
        metadata.get(MetadataKey.PREVIOUS_KEY).ifPresent(key -> json.put("previousKey", Tagged.toJson(key)));
        metadata.get(MetadataKey.NEXT_KEY).ifPresent(key -> json.put("nextKey", Tagged.toJson(key)));
        json.put("metadata", metadata.asMap());
        return json;
    }

    private static Map<String, @Nullable Object> ownMembers(Event event) {
        if (event instanceof ChangeRecord change) {
            Patch patch = change.payload().patch();
            return Members.of(
                    "kind", "change",
                    "operation", word(change.operation()),
                    "position", change.position().bytes().toBase64(),
                    "key", Tagged.toJson(change.key()),
                    "before", Tagged.toJson(change.payload().before()),
                    "after", Tagged.toJson(change.payload().after()),
                    "patch",
                            patch == null
                                    ? null
                                    : patch.steps().stream().map(EventJson::of).toList());
        } else if (event instanceof Tombstone tombstone) {
            return Members.of("kind", "tombstone", "key", Tagged.toJson(tombstone.key()));
        } else if (event instanceof SchemaChange change) {
            return Members.of("kind", "schema-change", "ddl", change.ddl());
        } else if (event instanceof TransactionMarker marker) {
            Long count = marker.eventCount();
            return Members.of("kind", word(marker.boundary()), "eventCount", count == null ? null : count.toString());
        } else if (event instanceof LogicalMessage message) {
            return Members.of(
                    "kind",
                    "message",
                    "prefix",
                    message.prefix(),
                    "content",
                    message.content().toBase64());
        }
        return Members.of("kind", event instanceof Truncate ? "truncate" : "heartbeat");
    }

    private static Map<String, @Nullable Object> of(Patch.Step step) {
        return Members.of(
                "action", word(step.action()), "path", step.path().segments(), "value", Tagged.toJson(step.value()));
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static <E extends Enum<E>> E constant(E[] all, @Nullable Object word) {
        return Arrays.stream(all)
                .filter(each -> word(each).equals(word))
                .findFirst()
                .orElseThrow(() -> Plain.unexpected(
                        "one of " + Arrays.stream(all).map(EventJson::word).toList(), word));
    }

    static Event toEvent(Map<String, @Nullable Object> json) {
        Metadata metadata = metadata(json);
        String kind = Plain.member(json, "kind", Plain::string);
        return switch (kind) {
            case "change" -> change(json, metadata);
            case "tombstone" -> new Tombstone(metadata, Tagged.toData(json.get("key")));
            case "truncate" -> new Truncate(metadata);
            case "heartbeat" -> new Heartbeat(metadata);
            case "schema-change" -> new SchemaChange(metadata, Plain.member(json, "ddl", Plain::string), List.of());
            case "begin", "end" ->
                new TransactionMarker(
                        metadata,
                        constant(TransactionMarker.Boundary.values(), kind),
                        Plain.optional(json, "eventCount", EventJson::number),
                        Map.of());
            case "message" ->
                new LogicalMessage(
                        metadata,
                        Plain.member(json, "prefix", Plain::string),
                        Bytes.ofBase64(Plain.member(json, "content", Plain::string)));
            default -> throw OpenCdcException.expected("a kind of event", kind);
        };
    }

    private static ChangeRecord change(Map<String, @Nullable Object> json, Metadata metadata) {
        Operation operation = constant(Operation.values(), json.get("operation"));
        Data key = Tagged.toData(json.get("key"));
        Change payload = new Change(
                Tagged.toData(json.get("before")),
                Tagged.toData(json.get("after")),
                Plain.optional(json, "patch", steps -> new Patch(Members.each(steps, EventJson::toStep))));
        if (!json.containsKey("position")) {
            return ChangeRecord.of(operation, metadata, key, payload);
        }
        Position position = Plain.optional(
                json, "position", text -> Position.of(Bytes.ofBase64(Plain.string(text))), Position.NONE);
        return new ChangeRecord(position, operation, metadata, key, payload);
    }

    private static Patch.Step toStep(Map<String, @Nullable Object> json) {
        List<Object> path = new ArrayList<>();
        Plain.member(json, "path", Plain::array)
                .forEach(each -> path.add(each instanceof String name ? name : (Object) Plain.int32(each)));
        return new Patch.Step(
                constant(Patch.Action.values(), json.get("action")),
                new FieldPath(path),
                Tagged.toValue(json.get("value")));
    }

    private static Metadata metadata(Map<String, @Nullable Object> json) {
        Metadata.Builder metadata =
                Metadata.of(Plain.optional(json, "metadata", Members::strings, Map.of())).toBuilder();
        Map.of(
                        "table", MetadataKey.COLLECTION,
                        "schema", MetadataKey.SCHEMA,
                        "database", MetadataKey.DATABASE,
                        "connector", MetadataKey.CONNECTOR,
                        "transaction", MetadataKey.TRANSACTION)
                .forEach((member, key) -> put(metadata, key, Plain.optional(json, member, Plain::string)));
        Map.of("createdAt", MetadataKey.CREATED_AT, "readAt", MetadataKey.READ_AT)
                .forEach((member, key) -> put(
                        metadata, key, Plain.optional(json, member, time -> TimeParser.instant(Plain.string(time)))));
        Map.of("previousKey", MetadataKey.PREVIOUS_KEY, "nextKey", MetadataKey.NEXT_KEY)
                .forEach((member, key) ->
                        put(metadata, key, Tagged.toData(json.get(member)) instanceof StructuredData row ? row : null));
        Map<String, @Nullable Object> log = Plain.optional(json, "log", Plain::object);
        if (log != null) {
            metadata.log(new LogPosition(
                    Plain.optional(log, "file", Plain::string, ""),
                    Plain.member(log, "offset", EventJson::number),
                    Plain.optional(log, "row", EventJson::number, 0L)));
        }
        Metadata built = metadata.build();
        return json.get("metadata") == null && built.asMap().isEmpty() ? Metadata.NONE : built;
    }

    private static <T> void put(Metadata.Builder metadata, MetadataKey<T> key, @Nullable T value) {
        if (value != null) {
            metadata.put(key, value);
        }
    }

    private static Long number(@Nullable Object digits) {
        return Plain.integer(Json.DEFAULT.parse(Plain.string(digits)));
    }
}
