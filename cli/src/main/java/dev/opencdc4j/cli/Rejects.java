package dev.opencdc4j.cli;

import dev.opencdc4j.cli.internal.output.IoFailure;
import dev.opencdc4j.cli.internal.output.Output;
import dev.opencdc4j.cli.internal.output.Stdio;
import dev.opencdc4j.dialects.internal.files.Entry;
import dev.opencdc4j.error.OpenCdcException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What becomes of bad events: with a file they are kept there as they came, and without one the first stops the run. */
final class Rejects implements AutoCloseable {
    private final @Nullable Path file;
    private final @Nullable Output output;
    private final Stdio stdio;
    private long count;

    Rejects(@Nullable Path file, Stdio stdio) {
        this.file = file;
        this.output = file == null ? null : Output.to(file, stdio);
        this.stdio = stdio;
    }

    void add(Entry entry, OpenCdcException failure) {
        if (output == null) {
            throw failure;
        }
        count++;
        stdio.note(failure.getMessage());
        use(kept -> {
            try {
                entry.copyTo(kept);
            } catch (IOException e) {
                throw new IoFailure(String.valueOf(file), e);
            }
            kept.write('\n');
        });
    }

    void flush() {
        use(Output::flush);
    }

    void commit() {
        use(Output::commit);
    }

    /** Says how many there were, and gives the exit code. */
    int report() {
        if (count == 0) {
            return Exit.FINE;
        }
        stdio.note(Words.count(count, "message") + " rejected, kept in " + file);
        return Exit.BAD_DATA;
    }

    @Override
    public void close() {
        use(Output::close);
    }

    private void use(Consumer<Output> step) {
        try {
            if (output != null) {
                step.accept(output);
            }
        } catch (IoFailure e) {
            // A closed pipe ends a run quietly only where the result goes.
            throw e.isClosedPipe() ? new IoFailure(String.valueOf(file), "the pipe for the rejects was closed") : e;
        }
    }
}
