package dev.opencdc4j.dialect;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Event;

/** Turns events into messages. It keeps no state, and is safe to share between threads. */
@FunctionalInterface
public interface EventWriter {
    /**
     * The messages that say an event, and what they leave unsaid.
     *
     * @throws OpenCdcException of kind {@code LOSS} if the event changes rows in a way that the dialect cannot say,
     *     unless the settings {@linkplain Settings#allowingLoss() allow} that
     */
    Written write(Event event);
}
