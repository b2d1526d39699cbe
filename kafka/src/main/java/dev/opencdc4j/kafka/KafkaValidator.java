package dev.opencdc4j.kafka;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.schemas.Violation;
import dev.opencdc4j.table.Catalog;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Checks records before they are sent: key, value and headers together. It needs {@code
 * dev.opencdc4j:opencdc-schemas}. Make one and keep it; it is safe to share between threads.
 */
public final class KafkaValidator {
    private final Function<Message, List<Violation>> judge;

    private KafkaValidator(Function<Message, List<Violation>> judge) {
        this.judge = judge;
    }

    /** Checks as {@code validator} does, with any row schemas that it has. */
    public static KafkaValidator of(Validator validator) {
        return new KafkaValidator(validator::validate);
    }

    /**
     * Checks records of the dialect of this name. One without a JSON Schema, as the Avro dialects are, is read, and
     * its changes are checked as OpenCDC JSON, into which the violations then point.
     */
    public static KafkaValidator of(String dialect, Catalog catalog, Settings settings) {
        if (KafkaValidator.class.getResource("/dev/opencdc4j/schemas/Validator.class") == null) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    "there is no validator on the class path; add the artifact dev.opencdc4j:opencdc-schemas");
        } else if (Schemas.dialects().stream().anyMatch(dialect::equalsIgnoreCase)) {
            return of(Validator.of(dialect, catalog, settings));
        }
        EventReader reader = Dialects.named(dialect, settings).reader(catalog);
        Validator records = Validator.of("opencdc", catalog, settings);
        return new KafkaValidator(message -> ofEvents(message, reader, records));
    }

    private static List<Violation> ofEvents(Message message, EventReader reader, Validator records) {
        try {
            return reader.read(message).stream()
                    .flatMap(event ->
                            event instanceof ChangeRecord change ? records.validate(change).stream() : Stream.empty())
                    .toList();
        } catch (OpenCdcException e) {
            if (e.kind() == Kind.SETTINGS || e.kind() == Kind.CATALOG) {
                throw e;
            }
            return List.of(Validator.violation(Violation.Part.VALUE, e, null));
        }
    }

    /** Every violation of a record; none if it is valid. */
    public List<Violation> validate(ProducerRecord<byte[], byte[]> record) {
        return judge.apply(KafkaMessages.of(record));
    }

    /**
     * The record itself, as in {@code producer.send(validator.require(record))}.
     *
     * @throws InvalidEventException unless it is valid
     */
    public ProducerRecord<byte[], byte[]> require(ProducerRecord<byte[], byte[]> record) {
        require(KafkaMessages.of(record));
        return record;
    }

    void require(Message message) {
        List<Violation> violations = judge.apply(message);
        if (!violations.isEmpty()) {
            OpenCdcException cause = Validator.refusal(violations);
            throw new InvalidEventException(
                    violations, message.place().map(cause::at).orElse(cause));
        }
    }
}
