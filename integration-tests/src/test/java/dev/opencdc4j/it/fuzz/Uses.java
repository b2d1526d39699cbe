package dev.opencdc4j.it.fuzz;

import static dev.opencdc4j.it.fuzz.Target.checkEqual;
import static dev.opencdc4j.it.fuzz.Target.mayRefuse;
import static dev.opencdc4j.it.fuzz.Target.unlessRefused;

import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Metadata;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.TypedTable;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a consumer does with an event, which includes all that is worked out only when asked for. */
final class Uses {
    private static final List<TypedTable<?>> GENERATED = Stream.of("shop", "identity", "postgres", "mariadb")
            .flatMap(Uses::generatedIn)
            .toList();

    private Uses() {}

    static void all(List<Event> earlier, Event event, Catalog catalog) {
        Metadata metadata = event.metadata();
        // These three have no way to refuse: loggers and collections call them.
        var unused = List.of(event.toString(), event.hashCode());
        checkEqual(Metadata.of(metadata.asMap()), metadata, "metadata differs from its entries");
        List.<Runnable>of(metadata::log, metadata::createdAt, metadata::readAt).forEach(Target::mayRefuse);
        if (event instanceof ChangeRecord change) {
            change.position().bytes();
            unlessRefused(change::toJson).ifPresent(json -> mayRefuse(() -> ChangeRecord.fromJson(json)));
        }
        unlessRefused(() -> metadata.table().orElse(null)).ifPresent(name -> {
            replicate(Replica.of(name), earlier, event);
            mayRefuse(() -> catalog.find(name).ifPresent(table -> replicate(Replica.of(table), earlier, event)));
            GENERATED.stream().filter(typed -> typed.table().matches(name)).forEach(typed -> {
                view(typed, event);
                replicate(Replica.of(typed), earlier, event);
            });
        });
    }

    private static void replicate(Replica<?> replica, List<Event> earlier, Event event) {
        earlier.forEach(each -> mayRefuse(() -> replica.apply(each)));
        mayRefuse(() -> replica.apply(event));
        mayRefuse(() -> replica.apply(event));
        mayRefuse(replica::data);
        mayRefuse(replica::rows);
    }

    private static <R> void view(TypedTable<R> table, Event event) {
        unlessRefused(() -> table.changeOf(event).orElse(null)).ifPresent(change -> {
            List.<Runnable>of(change::key, change::previousKey, change::before, change::changed)
                    .forEach(Target::mayRefuse);
            unlessRefused(() -> change.after().map(change::applyTo).map(table::create));
            var unused = change.toString();
        });
    }

    private static Stream<TypedTable<?>> generatedIn(String name) {
        String prefix = "dev.opencdc4j.it." + name + ".";
        Path folder = Path.of(URI.create(
                Uses.class.getResource("/" + prefix.replace('.', '/')).toString()));
        return TestFiles.find(folder, "\\w+\\.class").stream()
                .map(file -> prefix + file.getFileName().toString().replace(".class", ""))
                .flatMap(Uses::tableOf);
    }

    private static Stream<TypedTable<?>> tableOf(String className) {
        try {
            return Stream.of(
                    (TypedTable<?>) Class.forName(className).getField("TABLE").get(null));
        } catch (NoSuchFieldException notARow) {
            return Stream.empty();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(className, e);
        }
    }
}
