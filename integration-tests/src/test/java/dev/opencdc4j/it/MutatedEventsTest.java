package dev.opencdc4j.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.rows.Strict;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.schemas.Violation;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Valid messages with one thing changed: the validator never accepts what everit refuses, and says where the change is. */
class MutatedEventsTest {
    private static final int MUTATIONS = Integer.getInteger("mutations", 4);

    private final Random random = new Random(Long.getLong("seed", 1));
    private final List<String> mistakes = new ArrayList<>();
    private int refused;
    private int accepted;
    private int changes;
    private int readStrictly;

    static Stream<String> dialects() {
        return Schemas.dialects().stream();
    }

    @Test
    void recordedEvents() {
        for (Recording recording : Recording.all()) {
            Catalog catalog = recording.catalog();
            for (Form form : List.of(Form.WITH_SCHEMA, Form.WITHOUT_SCHEMA)) {
                List<Message> messages = recording.messages(form);
                List<Event> events = recording.events(form, catalog);
                IntStream.range(0, messages.size())
                        .filter(i -> events.get(i) instanceof ChangeRecord)
                        .boxed()
                        .collect(Collectors.groupingBy(
                                i -> events.get(i).metadata().table().flatMap(catalog::find),
                                LinkedHashMap::new,
                                Collectors.toList()))
                        .forEach((table, indexes) -> table.ifPresent(known -> mutate(
                                "debezium",
                                recording.settings(),
                                known,
                                indexes.stream().map(messages::get).toList(),
                                MUTATIONS / 2)));
            }
        }
        assertNoMistakes();
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void writtenEvents(String dialect) {
        List<Map<String, String>> modes = EveryPairOfDialectsTest.modes().toList();
        for (int seed = 0; seed < 60; seed++) {
            RandomChanges history = new RandomChanges(seed + Long.getLong("seed", 1) * 1000);
            mutateWritten(dialect, modes.get(seed % modes.size()), history.table, history.events);
        }
        Recording shop = new Recording("postgres-shop");
        List<Event> events = shop.events(Form.WITH_SCHEMA, shop.catalog());
        for (Table table : shop.catalog().tables()) {
            mutateWritten(
                    dialect,
                    Map.of(),
                    table,
                    events.stream()
                            .filter(event -> event.metadata()
                                    .table()
                                    .filter(table::matches)
                                    .isPresent())
                            .toList());
        }
        assertNoMistakes();
    }

    private void mutateWritten(String dialect, Map<String, String> mode, Table table, List<Event> events) {
        Settings settings = Settings.connectorDefaults()
                .withTable(table.name().qualified())
                .with(mode)
                .with("opencdc.maxwell.zone", "UTC")
                .with("opencdc.canal.zone", "UTC");
        EventWriter writer = Dialects.named(dialect, settings.allowingLoss()).writer(Catalog.of(table));
        List<Message> messages = events.stream()
                .filter(ChangeRecord.class::isInstance)
                .flatMap(event -> writer.write(event).messages().stream())
                .filter(message -> message.value() != null)
                .toList();
        mutate(dialect, settings, table, messages, MUTATIONS);
    }

    private void assertNoMistakes() {
        assertThat(mistakes).isEmpty();
        assertThat(Math.min(refused, accepted)).isGreaterThan(300);
        assertThat(readStrictly)
                .as("of %s valid changes, those that the strict reader takes", changes)
                .isGreaterThan(changes * 2 / 3);
    }

    private void mutate(String dialect, Settings settings, Table table, List<Message> messages, int times) {
        Catalog catalog = Catalog.of(table);
        Validator validator = Validator.of(dialect, catalog, settings);
        EventReader strict = Dialects.named(dialect, Strict.on(settings)).reader(catalog);
        Schemas schemas = Schemas.of(dialect);
        Engines ofDialect = new Engines(schemas.value());
        Engines ofValues = new Engines(schemas.value(table, settings));
        Engines ofKeys = dialect.startsWith("debezium") ? new Engines(schemas.key(table, settings)) : null;
        for (Message valid : messages.stream()
                .filter(message -> validator.validate(message).isEmpty())
                .toList()) {
            changes++;
            readStrictly += reads(strict, valid) ? 1 : 0;
            for (int i = 0; i < times; i++) {
                boolean inKey = ofKeys != null && valid.key() != null && random.nextInt(8) == 0;
                Mutation mutation = Mutation.of(inKey ? valid.key() : valid.value(), random);
                byte[] bytes = mutation.json().getBytes(UTF_8);
                Message message = inKey ? Message.of(bytes, valid.value()) : Message.of(valid.key(), bytes);
                List<Violation> violations =
                        validator.validate(valid.topic().map(message::withTopic).orElse(message));
                // Everit's own parser refuses a repeated member, of which ours keeps the last.
                byte[] lastKept = JsonOut.text(Json.DEFAULT.parse(bytes)).getBytes(UTF_8);
                Engines judge = inKey ? ofKeys : namesTable(mutation) ? ofDialect : ofValues;
                if (violations.isEmpty()) {
                    accepted++;
                    note(judge.everitAccepts(lastKept), "accepted", mutation, violations, table);
                } else {
                    refused++;
                    note(isPlaced(mutation, inKey, violations), "misplaced", mutation, violations, table);
                }
            }
        }
    }

    private void note(boolean fine, String mistake, Mutation mutation, List<Violation> violations, Table table) {
        if (!fine) {
            mistakes.add(mistake + " " + mutation.pointer() + " " + violations + " in "
                    + mutation.json().replaceFirst("\"fields\".*\"payload\"", "..") + " of " + table);
        }
    }

    private static boolean reads(EventReader reader, Message message) {
        try {
            return !reader.read(message).isEmpty();
        } catch (OpenCdcException e) {
            return false;
        }
    }

    /** Such a change makes it an event of another table. */
    private static boolean namesTable(Mutation mutation) {
        return mutation.pointer()
                .matches(
                        "/database|/table|.*/(source/(db|schema|table)|__(db|schema|table)|\\w+_name|opencdc.collection|opencdc4j.(schema|database))");
    }

    /**
     * A violation must be at, within or around the change. Some changes are faults only in what they make of other
     * members: the operation, the wrapper, a block or note that says how to read the rows, and a value of which the key has a copy.
     */
    private static boolean isPlaced(Mutation mutation, boolean inKey, List<Violation> violations) {
        String changed = mutation.pointer();
        String parent = changed.substring(0, changed.lastIndexOf('/'));
        if (mutation.swapsOperation()
                || changed.matches(
                        "/schema(/.*)?|/payload|(/payload)?/source|/metadata|/type|/isDdl|/(mysqlType|opencdc4j)(/.*)?|.*opencdc4j\\..*")) {
            return true;
        }
        return violations.stream().anyMatch(violation -> {
            String place = violation.pointer();
            if (violation.rule().equals("key") || violation.rule().equals("operation")) {
                return violation.column() == null || changed.endsWith("/" + violation.column());
            }
            boolean inSameValue = changed.startsWith(place + "/") || place.startsWith(parent + "/$");
            boolean near = (place + "/").startsWith(changed + "/")
                    || place.equals(parent)
                    || (violation.column() != null && inSameValue);
            return near && (violation.part() == Violation.Part.KEY) == inKey;
        });
    }
}
