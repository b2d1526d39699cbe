package dev.opencdc4j.it.fuzz;

import static dev.opencdc4j.it.fuzz.Target.checkEqual;
import static dev.opencdc4j.it.fuzz.Target.mayRefuse;
import static dev.opencdc4j.it.fuzz.Target.unlessRefused;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.table.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message goes to a dialect's reader and validator, and its events to all that takes events. */
final class MessageTarget implements Target {
    private static final List<String> DIALECTS = Dialects.names();
    private static final List<String> VALIDATED = Schemas.dialects();

    private final List<Origin> origins = new ArrayList<>();

    private record Origin(Message message, Consumer informed, Consumer uninformed) {}

    MessageTarget(Stream<Topic> topics) {
        topics.forEach(topic -> {
            Consumer informed = new Consumer(topic, topic.catalog());
            Consumer uninformed = new Consumer(topic, Catalog.empty());
            topic.messages().forEach(message -> origins.add(new Origin(message, informed, uninformed)));
        });
    }

    @Override
    public List<byte[]> seeds() {
        return IntStream.range(0, origins.size())
                .mapToObj(i -> new Packed(i, i, origins.get(i).message).bytes())
                .toList();
    }

    @Override
    public void run(byte[] input) {
        Packed packed = Packed.of(input);
        Origin origin = origins.get(packed.origin() % origins.size());
        Consumer consumer = packed.choice() % 7 == 0 ? origin.uninformed : origin.informed;
        consumer.consume(origin.message, packed.message(), DIALECTS.get(packed.choice() % DIALECTS.size()));
    }

    private static final class Consumer {
        private final Topic topic;
        private final Catalog catalog;
        private final Dialect dialect;
        private final EventReader seasoned;
        private final RoundTrips trips;
        private final @Nullable Validator validator;

        Consumer(Topic topic, Catalog catalog) {
            this.topic = topic;
            this.catalog = catalog;
            dialect = Dialects.named(topic.dialect(), topic.settings());
            seasoned = dialect.reader(catalog);
            trips = new RoundTrips(catalog);
            validator = VALIDATED.contains(topic.dialect())
                    ? Validator.of(topic.dialect(), catalog, topic.settings())
                    : null;
        }

        void consume(Message good, Message message, String target) {
            Optional<List<Event>> earlier = unlessRefused(() -> seasoned.read(good));
            Optional<List<Event>> events =
                    unlessRefused(() -> dialect.reader(catalog).read(message));
            checkEqual(unlessRefused(() -> seasoned.read(message)), events, "earlier messages change a result");
            mayRefuse(() -> Dialects.recognize(message, Settings.none()));
            if (validator != null) {
                mayRefuse(() -> validator.validate(message));
            }
            for (Event event : events.orElse(List.of())) {
                Uses.all(earlier.orElse(List.of()), event, catalog);
                trips.check(event, topic.dialect());
                trips.check(event, target);
            }
        }
    }
}
