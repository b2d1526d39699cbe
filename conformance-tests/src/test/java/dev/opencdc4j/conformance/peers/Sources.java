package dev.opencdc4j.conformance.peers;

import dev.opencdc4j.model.LogPosition;
import java.util.Map;

/** What both peers hand out as a plain map: Debezium's {@code source}. */
final class Sources {
    private Sources() {}

    static LogPosition log(Map<?, ?> source) {
        if (source.get("file") != null) {
            return new LogPosition(source.get("file").toString(), number(source.get("pos")), number(source.get("row")));
        }
        return source.get("lsn") == null ? null : LogPosition.ofLsn(number(source.get("lsn")));
    }

    static long number(Object value) {
        return Long.parseLong(value.toString());
    }
}
