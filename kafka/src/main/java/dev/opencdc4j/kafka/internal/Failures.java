package dev.opencdc4j.kafka.internal;

import dev.opencdc4j.error.OpenCdcException;
import org.jspecify.annotations.Nullable;

/** For the exceptions that Kafka expects around ours. */
public final class Failures {
    private Failures() {}

    /** The message of a failure, which names the topic from now on if it did not yet. */
    public static String inTopic(OpenCdcException failure, @Nullable String topic) {
        if (topic != null && !failure.location().orElse("").startsWith("topic ")) {
            failure.at("topic " + topic);
        }
        return failure.getMessage();
    }
}
