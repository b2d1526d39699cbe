package dev.opencdc4j.dialect;

import java.util.List;

/**
 * What a write made of an event.
 *
 * @param messages what to send, in order
 * @param losses what the messages leave unsaid
 */
public record Written(List<Message> messages, List<Loss> losses) {
    public Written {
        messages = List.copyOf(messages);
        losses = List.copyOf(losses);
    }

    /** Messages that say everything. */
    public static Written of(Message message) {
        return new Written(List.of(message), List.of());
    }
}
