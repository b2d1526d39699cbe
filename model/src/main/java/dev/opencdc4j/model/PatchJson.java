package dev.opencdc4j.model;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.types.TypeTags;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A patch as metadata: <code>[{"action":"set","path":["a",0],"value":5,"type":"int16"}]</code>. */
final class PatchJson {
    private PatchJson() {}

    static String write(Patch patch) {
        JsonOut out = JsonOut.conduit(128).startArray();
        for (Patch.Step step : patch.steps()) {
            out.startObject().name("action").string(id(step.action()));
            out.name("path").value(step.path().segments());
            if (!step.action().deletes()) {
                out.name("value").value(step.value());
            }
            Object tag = TypeTags.of(step.value());
            if (tag != null) {
                out.name("type").value(tag);
            }
            out.endObject();
        }
        return out.endArray().toString();
    }

    static Patch read(String text, Json json) {
        return new Patch(Plain.array(json.parse(text)).stream()
                .map(step -> readStep(Plain.object(step), json))
                .toList());
    }

    private static Patch.Step readStep(Map<String, @Nullable Object> step, Json json) {
        Object name = step.get("action");
        Patch.Action action = Arrays.stream(Patch.Action.values())
                .filter(each -> id(each).equals(name))
                .findFirst()
                .orElseThrow(() -> Plain.unexpected("an action such as set, merge or delete", name));
        if (!action.deletes() && !step.containsKey("value")) {
            throw OpenCdcException.expected("a value for the action", name);
        }
        List<Object> segments = Plain.member(step, "path", Plain::array).stream()
                .<Object>map(segment -> segment instanceof Long ? Plain.int32(segment) : Plain.string(segment))
                .toList();
        json.limits().checkDepth(segments.size());
        return new Patch.Step(
                action, new FieldPath(segments), TypeTags.apply(step.get("type"), step.get("value"), json.limits()));
    }

    private static String id(Patch.Action action) {
        return action.name().toLowerCase(Locale.ROOT);
    }
}
