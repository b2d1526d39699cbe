package dev.opencdc4j.dialects.internal.envelope;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The latest {@link Tail}s of a table. Threads may overwrite each other's tails and counts, which costs only time. */
public final class Tails {
    private static final int MOST = 8;

    /** Learning a tail costs a second pass, so a stream whose tails never come again stops paying for it. */
    private static final int MOST_CREDIT = 64;

    private static final int MISSES_PER_CREDIT = 64;

    private volatile Tail[] tails = new Tail[0];
    private int credit = MOST;
    private int misses;

    /** The tails, the latest first. The array must be left as it is. */
    public Tail[] known() {
        return tails;
    }

    /** Notes that a message had one of them. */
    public void hit() {
        if (credit < MOST_CREDIT) {
            credit++;
        }
    }

    /** Notes that a message had none of them, and may ask {@code learner} for its tail. */
    public void miss(Envelope envelope, Supplier<@Nullable Tail> learner) {
        if (RowEvents.operation(envelope.op) == null || (credit <= 0 && ++misses % MISSES_PER_CREDIT != 0)) {
            return;
        }
        credit = Math.max(0, credit - 1);
        Tail tail = learner.get();
        if (tail != null) {
            Tail[] older = tails;
            Tail[] latest = new Tail[Math.min(MOST, older.length + 1)];
            latest[0] = tail;
            System.arraycopy(older, 0, latest, 1, latest.length - 1);
            tails = latest;
        }
    }
}
