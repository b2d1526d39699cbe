package dev.opencdc4j.avro;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.Codec;
import dev.opencdc4j.avro.internal.binary.Codecs;
import dev.opencdc4j.avro.internal.framing.ContainerMessages;
import dev.opencdc4j.avro.internal.framing.FrameReader;
import dev.opencdc4j.avro.internal.framing.Frames;
import dev.opencdc4j.avro.internal.opencdc.RecordCodec;
import dev.opencdc4j.avro.internal.schemas.AvroSettings;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Between messages and Avro's generic records, for code that has a deserializer or a serializer of its own. */
public final class GenericRecords {
    private static final GenericData WITH_CONVERSIONS = withConversions();

    /** Avro's fast reader would load the classes that a schema names. */
    private static final GenericData PLAIN = new GenericData().setFastReaderEnabled(false);

    private static final Memo<Schema, byte[]> HEADERS = new Memo<>(16 << 20, header -> header.length + 4096L);

    private final FrameReader keys;
    private final FrameReader values;
    private final Memo<Schema, Codec> checks = new Memo<>(4096);

    private GenericRecords(Settings settings) {
        keys = new FrameReader(new Frames(AvroSettings.ofKeys(settings), null));
        values = new FrameReader(new Frames(AvroSettings.ofValues(settings), RecordCodec.SCHEMA));
    }

    /** Takes apart the messages that an Avro dialect with these settings writes or reads. Make one and keep it. */
    public static GenericRecords of(Settings settings) {
        return new GenericRecords(settings);
    }

    /**
     * A message that carries its own schemas, for the reader of the records' dialect. Logical types may be in their
     * raw form or converted, as to {@code BigDecimal}.
     */
    public static Message toMessage(@Nullable GenericRecord key, @Nullable GenericRecord value) {
        return Message.of(key == null ? null : container(key), value == null ? null : container(value));
    }

    /** The key, if there is one and it is Avro. Logical types are in their raw form. */
    public Optional<GenericRecord> keyOf(Message message) {
        byte[] key = message.key();
        return key == null || !keys.isFramed(key, message.headers())
                ? Optional.empty()
                : Optional.of(keys.readKey(key, message.headers(), this::record));
    }

    /** The value's records: one, or none for a tombstone, or all of a container's. */
    public List<GenericRecord> valuesOf(Message message) {
        byte[] value = message.value();
        return value == null ? List.of() : values.read(value, message.headers(), this::record);
    }

    /** Avro's reader believes every length, so it gets only bytes that ours has been through. */
    private GenericRecord record(Schema schema, AvroIn in) {
        if (schema.getType() != Schema.Type.RECORD) {
            throw OpenCdcException.expected("an Avro record", schema.getType().getName());
        }
        byte[] body = in.readBody(checks.get(schema, same -> Codecs.wire().of(same)));
        try {
            return new GenericDatumReader<GenericRecord>(schema, schema, PLAIN)
                    .read(null, DecoderFactory.get().binaryDecoder(body, null));
        } catch (IOException | AvroRuntimeException e) {
            throw new OpenCdcException(Kind.SYNTAX, "Avro's generic reader refuses the record: " + e.getMessage(), e);
        }
    }

    private static byte[] container(GenericRecord record) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<GenericRecord>(record.getSchema(), WITH_CONVERSIONS)
                    .write(record, EncoderFactory.get().directBinaryEncoder(body, null));
        } catch (IOException | RuntimeException e) {
            // A field of the wrong class is a ClassCastException there, and a missing one a NullPointerException.
            throw new OpenCdcException(
                    Kind.MALFORMED, "the generic record does not fit its own schema: " + e.getMessage(), e);
        }
        return ContainerMessages.of(HEADERS.get(record.getSchema(), ContainerMessages::header), body.toByteArray());
    }

    private static GenericData withConversions() {
        GenericData data = new GenericData();
        List.of(
                        new Conversions.DecimalConversion(),
                        new Conversions.UUIDConversion(),
                        new TimeConversions.DateConversion(),
                        new TimeConversions.TimeMillisConversion(),
                        new TimeConversions.TimeMicrosConversion(),
                        new TimeConversions.TimestampMillisConversion(),
                        new TimeConversions.TimestampMicrosConversion(),
                        new TimeConversions.TimestampNanosConversion(),
                        new TimeConversions.LocalTimestampMillisConversion(),
                        new TimeConversions.LocalTimestampMicrosConversion(),
                        new TimeConversions.LocalTimestampNanosConversion())
                .forEach(data::addLogicalTypeConversion);
        return data;
    }
}
