package dev.opencdc4j.it.fuzz;

import dev.opencdc4j.error.OpenCdcException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Something that we parse, and what must hold whatever it is given. */
interface Target {
    /** Good inputs to start from. */
    List<byte[]> seeds();

    /** Anything that this throws is a finding, an {@link OpenCdcException} too: see {@link #unlessRefused}. */
    void run(byte[] input);

    /** The result of a step that may refuse its input. */
    static <T> Optional<T> unlessRefused(Supplier<T> step) {
        try {
            return Optional.ofNullable(step.get());
        } catch (OpenCdcException refusal) {
            check(!refusal.getMessage().isBlank(), "a refusal says nothing", refusal::toString);
            return Optional.empty();
        }
    }

    static void mayRefuse(Runnable step) {
        unlessRefused(() -> {
            step.run();
            return step;
        });
    }

    /** The first line of the message tells one kind of finding from another. */
    static void check(boolean holds, String finding, Supplier<?> details) {
        if (!holds) {
            throw new AssertionError(finding + "\n" + details.get());
        }
    }

    static void checkEqual(Object actual, Object expected, String finding) {
        check(actual.equals(expected), finding, () -> "expected " + expected + "\nbut was  " + actual);
    }
}
