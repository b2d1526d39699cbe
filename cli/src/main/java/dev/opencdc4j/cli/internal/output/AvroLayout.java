package dev.opencdc4j.cli.internal.output;

import dev.opencdc4j.avro.internal.files.ContainerOutput;
import dev.opencdc4j.error.Limits;
import java.io.IOException;

/** An Avro container, whose records wait in a temporary file until its schema is known. */
final class AvroLayout implements Layout {
    private static final String TEMPORARY = "a temporary file in java.io.tmpdir";

    private final Output output;
    private final ContainerOutput container;

    AvroLayout(Output output, Limits limits) {
        this.output = output;
        try {
            container = new ContainerOutput(limits);
        } catch (IOException e) {
            throw new IoFailure(TEMPORARY, e);
        }
    }

    @Override
    public void add(byte[] message) {
        attempt(() -> container.add(message));
    }

    @Override
    public void finish() {
        attempt(() -> container.writeTo(output));
    }

    @Override
    public void close() {
        attempt(container::close);
    }

    private static void attempt(Output.Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw new IoFailure(TEMPORARY, e);
        }
    }
}
