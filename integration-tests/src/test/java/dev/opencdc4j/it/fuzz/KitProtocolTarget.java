package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.codec.Adapter;
import dev.opencdc4j.conformance.codec.Codec;
import dev.opencdc4j.conformance.codec.Exchanges;
import dev.opencdc4j.conformance.codec.ReferenceCodec;
import dev.opencdc4j.conformance.codec.Setup;
import dev.opencdc4j.conformance.report.ReportFormat;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.model.Event;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Both sides of the conformance kit's protocol: requests to our adapter, and {@code #}, a check's number and a reply. */
final class KitProtocolTarget implements Target {
    private static final int REPLY_START = 3;
    private static final int MOST_SEEDS = 400;

    private final Exchanges exchanges = new Exchanges();
    private final Codec codec = new Offline();

    @Override
    public List<byte[]> seeds() {
        int step = 1 + exchanges.size() / MOST_SEEDS;
        return IntStream.iterate(0, number -> number < exchanges.size(), number -> number + step)
                .boxed()
                .flatMap(number -> Stream.of(
                        exchanges.request(number),
                        "#" + (char) (number >> 7) + (char) (number & 127) + exchanges.rightReply(number)))
                .map(line -> line.getBytes(UTF_8))
                .toList();
    }

    @Override
    public void run(byte[] input) {
        if (input.length < REPLY_START || input[0] != '#') {
            serve(input);
            return;
        }
        int number = Math.floorMod(input[1] << 7 | input[2], exchanges.size());
        byte[] line = Arrays.copyOfRange(input, REPLY_START, input.length);
        Target.unlessRefused(() -> Plain.object(Json.DEFAULT.parse(line))).ifPresent(reply -> {
            Report report = Report.of("codec", "fuzzed", List.of(exchanges.judge(number, reply)));
            Arrays.stream(ReportFormat.values()).forEach(format -> format.render(report));
        });
    }

    /** The adapter turns any exception into a reply, so that is where a finding shows. */
    private void serve(byte[] requests) {
        ByteArrayOutputStream replies = new ByteArrayOutputStream();
        TestFiles.io(() -> {
            Adapter.serve(codec, new ByteArrayInputStream(requests), replies);
            return replies;
        });
        replies.toString(UTF_8).lines().forEach(line -> {
            if (Plain.object(Json.DEFAULT.parse(line)).get("error") instanceof String error) {
                Target.check(error.startsWith("not a request"), error.replaceAll(":.*", ""), () -> error);
            }
        });
    }

    /** Without the settings by which a request could name a registry or a folder. */
    private static final class Offline extends ReferenceCodec {
        @Override
        public List<Event> read(Setup setup, List<Message> messages) throws IOException {
            return super.read(offline(setup), messages);
        }

        @Override
        public List<Message> write(Setup setup, List<Event> events) {
            return super.write(offline(setup), events);
        }

        @Override
        public List<Complaint> validate(Setup setup, List<Message> messages) {
            return super.validate(offline(setup), messages);
        }

        private static Setup offline(Setup setup) {
            Map<String, String> settings = new HashMap<>(setup.settings().asMap());
            settings.keySet().removeIf(key -> key.endsWith("url") || key.endsWith("opencdc.avro.schemas"));
            return new Setup(setup.dialect(), Settings.of(settings), setup.tables(), setup.schemas());
        }
    }
}
