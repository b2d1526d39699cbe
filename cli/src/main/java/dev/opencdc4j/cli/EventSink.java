package dev.opencdc4j.cli;

import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.files.Entry;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Tombstone;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a command does with a stream of events.
 *
 * @param <T> what it makes of an event before its turn has come
 */
interface EventSink<T> {
    /** A sink that only takes each event in its turn. */
    static EventSink<Event> of(Consumer<Event> consumer) {
        return new EventSink<>() {
            @Override
            public Event prepare(Event event) {
                return event;
            }

            @Override
            public void accept(List<Event> events) {
                events.forEach(consumer);
            }
        };
    }

    /** The reader of the messages, asked for once their dialect is known. */
    default EventReader reader(String dialect, EventReader ordinary) {
        return ordinary;
    }

    /** The part of the work that any thread may do, in any order. */
    T prepare(Event event);

    /** The same for a message as a whole. What it returns is run in the message's turn, with the message's entry. */
    default Consumer<Entry> prepare(Message message, List<Event> events) {
        return entry -> {};
    }

    /**
     * Takes what was made of the events of one message, in the stream's order. Tombstones that add nothing are left
     * out. If it fails, the message is {@linkplain #reject rejected}.
     */
    void accept(List<T> prepared);

    /** Told of each tombstone that was left out. */
    default void skipped(Tombstone tombstone) {}

    /** Told of an event whose values may be encoded and were left as they are. True if it will tell the user itself. */
    default boolean reportsPassedThrough(Event event) {
        return false;
    }

    /** Deals with a bad message. By default it stops the run. */
    default void reject(Entry entry, OpenCdcException failure) {
        throw failure;
    }

    /** Everything that has been read was handed over, and the input may take a while. */
    default void pause() {}
}
