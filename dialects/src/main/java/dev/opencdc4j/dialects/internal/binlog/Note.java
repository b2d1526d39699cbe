package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Plain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The member that our writers add where a reader would otherwise go wrong. Other consumers pass over it.
 *
 * @param inUtc the TIMESTAMP columns are in UTC
 * @param snapshot the insert is a row of a snapshot
 * @param unavailable the columns of {@code data} that were not sent. If stated, any other that it lacks is absent
 * @param unavailableBefore those whose old value was not sent
 */
public record Note(
        boolean inUtc, boolean snapshot, @Nullable List<String> unavailable, List<String> unavailableBefore) {
    static final String MEMBER = "opencdc4j";

    static final Note NONE = new Note(false, false, null, List.of());

    static Note of(@Nullable Object plain, Limits limits) {
        if (plain == null) {
            return NONE;
        }
        Map<String, @Nullable Object> members = Plain.object(plain);
        members.values().forEach(member -> limits.checkColumns(member instanceof List<?> names ? names.size() : 0));
        String zone = Plain.optional(members, "zone", Plain::string);
        if (zone != null && !zone.equals("UTC")) {
            throw OpenCdcException.expected("the zone UTC", zone);
        }
        return new Note(
                zone != null,
                Plain.optional(members, "snapshot", Plain::bool, false),
                Plain.optional(members, "unavailable", Plain::strings),
                Plain.optional(members, "unavailableBefore", Plain::strings, List.of()));
    }

    Map<String, @Nullable Object> toPlain() {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("zone", inUtc ? "UTC" : null);
        members.put("snapshot", snapshot ? true : null);
        members.put("unavailable", unavailable);
        members.put("unavailableBefore", unavailableBefore.isEmpty() ? null : unavailableBefore);
        members.values().removeIf(Objects::isNull);
        return members;
    }
}
