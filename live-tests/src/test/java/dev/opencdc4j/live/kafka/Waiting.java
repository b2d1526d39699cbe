package dev.opencdc4j.live.kafka;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for servers. The limit only ends a test that hangs. */
final class Waiting {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private Waiting() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new AssertionError("waited in vain until " + what);
            }
            Thread.sleep(100);
        }
    }
}
