package dev.opencdc4j.conformance.codec;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.Event;
import java.util.List;

/**
 * An implementation on the JVM, as the kit sees it. Override the roles that {@link #capabilities()} declares.
 *
 * <p>To refuse the input, throw an {@link OpenCdcException} of the fitting kind; to skip a case, an
 * {@link UnsupportedOperationException}. Any other exception is an error, and never counts as a refusal.
 */
public interface Codec {
    Capabilities capabilities();

    /** The events of the messages, in order. */
    default List<Event> read(Setup setup, List<Message> messages) throws Exception {
        throw new UnsupportedOperationException("no reader");
    }

    /** The messages that say the events, in order. */
    default List<Message> write(Setup setup, List<Event> events) throws Exception {
        throw new UnsupportedOperationException("no writer");
    }

    /** What is wrong with the messages; nothing if they are valid. */
    default List<Complaint> validate(Setup setup, List<Message> messages) throws Exception {
        throw new UnsupportedOperationException("no validator");
    }

    /** What a validator finds, and where: a JSON pointer, which is empty for the whole message. */
    record Complaint(String pointer, String message) {}
}
