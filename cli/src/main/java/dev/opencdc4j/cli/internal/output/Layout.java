package dev.opencdc4j.cli.internal.output;

import dev.opencdc4j.error.Limits;

/** How messages follow each other in the output. */
public interface Layout extends AutoCloseable {
    void add(byte[] message);

    /** Writes what had to wait for the last message. */
    default void finish() {}

    @Override
    default void close() {}

    static Layout lines(Output output) {
        return line -> {
            output.write(line);
            output.write('\n');
        };
    }

    /** One Avro container, of values that each carry their schema. */
    static Layout container(Output output, Limits limits) {
        return new AvroLayout(output, limits);
    }
}
