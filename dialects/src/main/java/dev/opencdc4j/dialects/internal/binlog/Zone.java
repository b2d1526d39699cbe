package dev.opencdc4j.dialects.internal.binlog;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.text.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The zone in which a connector prints TIMESTAMP columns. No event names it, so it may be unknown. */
public final class Zone {
    /** {@code earlier} or {@code later}: the moment to take for a time that the clocks showed twice. */
    public static final String AMBIGUOUS = "opencdc.ambiguous.times";

    public static final Zone UTC = new Zone(ZoneOffset.UTC, "", null);

    private final @Nullable ZoneId id;
    private final String advice;
    private final @Nullable String ambiguous;

    private Zone(@Nullable ZoneId id, String advice, @Nullable String ambiguous) {
        this.id = id;
        this.advice = advice;
        this.ambiguous = ambiguous;
    }

    /** A zone that fails with this {@code advice} when it is needed. */
    public static Zone unknown(String advice) {
        return new Zone(null, advice, null);
    }

    /** The zone that the setting {@code key} names, if it is given. */
    public static Optional<Zone> given(Settings settings, String key) {
        String ambiguous =
                settings.choice(AMBIGUOUS, List.of("earlier", "later")).orElse(null);
        return settings.get(key).map(name -> {
            try {
                return new Zone(ZoneId.of(name).normalized(), "check the setting " + key, ambiguous);
            } catch (DateTimeException e) {
                throw new OpenCdcException(
                        Kind.SETTINGS,
                        "the setting " + key + " must be a zone such as UTC, +08:00 or Asia/Shanghai, not "
                                + OpenCdcException.excerpt(name));
            }
        });
    }

    boolean isKnown() {
        return id != null;
    }

    /** Whether every moment has a clock reading of its own. */
    boolean isFixed() {
        return id instanceof ZoneOffset;
    }

    Instant momentOf(LocalDateTime clock) {
        if (id instanceof ZoneOffset offset) {
            return clock.toInstant(offset);
        }
        List<ZoneOffset> offsets = require().getRules().getValidOffsets(clock);
        if (offsets.isEmpty()) {
            throw new OpenCdcException(
                    Kind.MALFORMED, "the clocks of " + id + " never showed " + Times.spell(clock) + "; " + advice);
        } else if (offsets.size() > 1 && ambiguous == null) {
            throw new OpenCdcException(
                    Kind.UNAVAILABLE,
                    "the clocks of " + id + " showed " + Times.spell(clock) + " twice, and the event does not tell"
                            + " which is meant. Run the connector in UTC; to read on, set " + AMBIGUOUS
                            + " to earlier or later");
        }
        return clock.toInstant(offsets.get("later".equals(ambiguous) ? offsets.size() - 1 : 0));
    }

    LocalDateTime clockAt(Instant moment) {
        return LocalDateTime.ofInstant(moment, require());
    }

    private ZoneId require() {
        if (id == null) {
            throw new OpenCdcException(Kind.SETTINGS, "a TIMESTAMP is printed without its zone. " + advice);
        }
        return id;
    }
}
