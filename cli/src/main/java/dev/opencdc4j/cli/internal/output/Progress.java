package dev.opencdc4j.cli.internal.output;

import java.util.function.LongConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error for the bytes read, if that is a terminal. It leaves no trace. */
public final class Progress implements LongConsumer, AutoCloseable {
    private static final long MIB = 1 << 20;
    private static final int WIDTH = 79;

    private final Stdio stdio;
    private final long total;
    private final boolean wanted;
    private long done;
    private @Nullable ProgressBar bar;
    private boolean closed;

    /** For {@code total} bytes, or -1 if that is unknown. */
    public Progress(Stdio stdio, long total, boolean wanted) {
        this.stdio = stdio;
        this.total = total;
        this.wanted = wanted && stdio.errIsTerminal();
    }

    @Override
    public void accept(long bytes) {
        done += bytes;
        // A small file is done before a bar could be read.
        if (wanted && bar == null && done >= MIB) {
            bar = new ProgressBarBuilder()
                    .setTaskName("reading")
                    .setInitialMax(total)
                    .setUnit(" MiB", MIB)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
                    .build();
        }
        if (bar != null) {
            bar.stepTo(done);
        }
    }

    private synchronized void show(String line) {
        if (!closed) {
            stdio.status(line);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
        synchronized (this) {
            closed = true;
            stdio.status("");
        }
    }
}
