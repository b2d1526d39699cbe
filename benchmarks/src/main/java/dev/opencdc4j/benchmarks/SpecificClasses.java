package dev.opencdc4j.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.avro.Schema;
import org.apache.avro.compiler.specific.SpecificCompiler;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** What Avro's compiler makes of one of Debezium's schemas, with a reader and a writer of those classes. */
final class SpecificClasses {
    private static final Map<String, String> LOGICAL_TYPES = Map.of(
            "org.apache.kafka.connect.data.Decimal", "decimal",
            "io.debezium.data.Uuid", "uuid",
            "io.debezium.time.Date", "date",
            "io.debezium.time.MicroTime", "time-micros",
            "io.debezium.time.Timestamp", "local-timestamp-millis",
            "io.debezium.time.MicroTimestamp", "local-timestamp-micros");

    static {
        // Avro loads a generated class only from a package that it was told to trust.
        System.setProperty(
                "org.apache.avro.SERIALIZABLE_PACKAGES", "bench.public$,bench.public,io.debezium.connector,event");
    }

    private final SpecificDatumReader<Object> reader;
    private final SpecificDatumWriter<Object> writer;
    private @Nullable BinaryDecoder decoder;
    private @Nullable BinaryEncoder encoder;

    /** With logical types and the fast reader; or else with custom coders, which Avro makes only without them. */
    SpecificClasses(Schema debeziums, boolean logicalTypes, Path folder)
            throws IOException, ReflectiveOperationException {
        String text = debeziums.toString().replace(",\"logicalType\":\"decimal\"", "");
        for (Map.Entry<String, String> type : (logicalTypes ? LOGICAL_TYPES : Map.<String, String>of()).entrySet()) {
            String name = "\"connect.name\":\"" + type.getKey() + "\"";
            text = text.replace(name, name + ",\"logicalType\":\"" + type.getValue() + "\"");
        }
        SpecificRecordBase sample =
                compile(new Schema.Parser().parse(text), Files.createTempDirectory(folder, "classes"));
        SpecificData data = new SpecificData(sample.getClass().getClassLoader());
        sample.getSpecificData().getConversions().forEach(data::addLogicalTypeConversion);
        data.setFastReaderEnabled(logicalTypes);
        data.setCustomCoders(!logicalTypes);
        reader = new SpecificDatumReader<>(sample.getSchema(), sample.getSchema(), data);
        writer = new SpecificDatumWriter<>(sample.getSchema(), data);
    }

    private static SpecificRecordBase compile(Schema schema, Path folder)
            throws IOException, ReflectiveOperationException {
        SpecificCompiler compiler = new SpecificCompiler(schema);
        compiler.setStringType(GenericData.StringType.String);
        compiler.setEnableDecimalLogicalType(true);
        compiler.compileToDestination(null, folder.toFile());
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-nowarn", "-cp", System.getProperty("java.class.path")));
        try (Stream<Path> files = Files.walk(folder)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new)) != 0) {
            throw new IllegalStateException(errors.toString(UTF_8));
        }
        ClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, SpecificClasses.class.getClassLoader());

        Class<?> type = Class.forName(SpecificData.getClassName(schema), true, loader);
        return type.asSubclass(SpecificRecordBase.class).getConstructor().newInstance();
    }

    /** Reads the body after Confluent's prefix. */
    Object read(byte[] framed) throws IOException {
        decoder = DecoderFactory.get().binaryDecoder(framed, AvroWork.PREFIX, framed.length - AvroWork.PREFIX, decoder);
        return reader.read(null, decoder);
    }

    /** Writes a body after as many bytes as that prefix has. */
    byte[] write(Object record) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
        BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, encoder);
        encoder = out;
        out.writeFixed(new byte[AvroWork.PREFIX]);
        writer.write(record, out);
        out.flush();
        return bytes.toByteArray();
    }
}
