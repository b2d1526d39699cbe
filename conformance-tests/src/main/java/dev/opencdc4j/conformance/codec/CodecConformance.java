package dev.opencdc4j.conformance.codec;

import dev.opencdc4j.conformance.KnownFailures;
import dev.opencdc4j.conformance.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * The codec cases as JUnit Jupiter tests. Let a test class implement this, with {@link #capabilities()} and the roles
 * that it declares. Known failures, skips and failures below the {@link #level()} show as aborted tests.
 */
public interface CodecConformance extends Codec {
    /** Failures count down to this level. */
    default Level level() {
        return Level.MUST;
    }

    default KnownFailures knownFailures() {
        return KnownFailures.NONE;
    }

    /** All cases on the class path, or those that the system property {@code opencdc.conform.only} picks. */
    default Cases cases() {
        return Cases.load()
                .only(Stream.ofNullable(System.getProperty(CodecTests.ONLY)).toList());
    }

    @TestFactory
    default Stream<DynamicNode> conformance() {
        return new CodecTests(this).all();
    }
}
