package dev.opencdc4j.dialect;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Event;
import java.util.List;

/** Turns messages into events. It is safe to share between threads. */
@FunctionalInterface
public interface EventReader {
    /**
     * The events of a message: one in most dialects, any number in those that send batches.
     *
     * @throws OpenCdcException if the message cannot be read exactly
     */
    List<Event> read(Message message);

    /** Whether an event's values were left as they came, a decimal in base64 say, for want of its table. */
    default boolean passesThrough(Event event) {
        return event.metadata().isUndecoded();
    }
}
