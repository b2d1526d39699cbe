package dev.opencdc4j.kafka;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.schemas.Violation;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** A record was not sent, since it is invalid. The cause is an {@link OpenCdcException}. */
public final class InvalidEventException extends SerializationException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable List<Violation> violations;

    InvalidEventException(List<Violation> violations, OpenCdcException cause) {
        super(cause.getMessage(), cause);
        this.violations = violations;
    }

    /** Every violation, where the message has the first ten. Java's serialization does not keep them. */
    public List<Violation> violations() {
        return Objects.requireNonNullElse(violations, List.of());
    }
}
