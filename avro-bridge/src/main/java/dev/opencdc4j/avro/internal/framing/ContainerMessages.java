package dev.opencdc4j.avro.internal.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.avro.internal.binary.AvroIn;
import dev.opencdc4j.avro.internal.binary.AvroOut;
import dev.opencdc4j.avro.internal.binary.SchemaParser;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.internal.cache.Memo;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;

/** Keys and values that are whole Avro containers, as a rule of one record, and so need no registry. */
public final class ContainerMessages {
    private static final int SYNC = DataFileConstants.SYNC_SIZE;

    private final Limits limits;

    /** By the sync marker with which a container ends. Ours follows from the schema. */
    private final Memo<ByteBuffer, Header> headers = new Memo<>(16 << 20, header -> header.bytes.length + 4096L);

    private final Memo<String, Schema> schemas = new Memo<>(256);

    private static final class Header {
        final byte[] bytes;
        final Schema schema;

        Header(byte[] bytes, Schema schema) {
            this.bytes = bytes;
            this.schema = schema;
        }
    }

    public ContainerMessages(Limits limits) {
        this.limits = limits;
    }

    /** All that an uncompressed container has before its first block. */
    public static byte[] header(Schema schema) {
        byte[] text = schema.toString().getBytes(UTF_8);
        AvroOut out = new AvroOut().writeFixed(DataFileConstants.MAGIC);
        out.writeLong(1).writeString(DataFileConstants.SCHEMA).writeBytes(text).writeLong(0);
        return out.writeFixed(sync(schema)).finish();
    }

    /** The same for the same schema, so that equal keys are equal bytes. */
    public static byte[] sync(Schema schema) {
        UUID digest = UUID.nameUUIDFromBytes(schema.toString().getBytes(UTF_8));
        return ByteBuffer.allocate(SYNC)
                .putLong(digest.getMostSignificantBits())
                .putLong(digest.getLeastSignificantBits())
                .array();
    }

    /** The container of one body. */
    public static byte[] of(byte[] header, byte[] body) {
        byte[] block = new AvroOut().writeLong(1).writeBytes(body).finish();
        return ByteBuffer.allocate(header.length + block.length + SYNC)
                .put(header)
                .put(block)
                .put(header, header.length - SYNC, SYNC)
                .array();
    }

    /** What {@code reader} makes of each record. Its schema may be a union. */
    public <T> List<T> read(byte[] bytes, FrameReader.BodyReader<T> reader) {
        int syncAt = Math.max(0, bytes.length - SYNC);
        Header known = headers.get(ByteBuffer.wrap(bytes, syncAt, bytes.length - syncAt));
        if (known != null && known.bytes.length < syncAt && Frames.startsWith(bytes, known.bytes)) {
            AvroIn in = new AvroIn(bytes, known.bytes.length, syncAt, limits);
            if (in.readLong() == 1 && in.readLong() == in.remaining()) {
                T value = reader.read(known.schema, in);
                in.requireEnd();
                return List.of(value);
            }
        }
        return readAnew(bytes, reader);
    }

    private <T> List<T> readAnew(byte[] bytes, FrameReader.BodyReader<T> reader) {
        ContainerReader container = new ContainerReader(
                new ByteArrayInputStream(bytes),
                limits,
                text -> schemas.get(text, same -> SchemaParser.parse(same, limits)));
        Header header = new Header(header(container.schema()), container.schema());
        if (Frames.startsWith(bytes, header.bytes)) {
            headers.put(ByteBuffer.wrap(sync(header.schema)), header);
        }
        List<T> values = new ArrayList<>();
        for (T value; (value = container.next(reader)) != null; ) {
            limits.checkMessage(container.inflatedBytes());
            values.add(value);
        }
        return values;
    }
}
