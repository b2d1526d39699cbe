package dev.opencdc4j.cli;

import dev.opencdc4j.cli.internal.input.Inputs;
import dev.opencdc4j.cli.internal.output.Progress;
import dev.opencdc4j.cli.internal.output.Stdio;
import dev.opencdc4j.codegen.Sources;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.TombstoneFilter;
import dev.opencdc4j.dialects.internal.files.Entries;
import dev.opencdc4j.dialects.internal.files.Entry;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Recent;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events of a run's files: read on all cores, and handed to an {@link EventSink} in order. */
final class EventStream {
    private static final int MOST_UNRECOGNIZED = 10_000;
    private static final int MOST_UNRECOGNIZED_BYTES = 8 << 20;

    private final Stdio stdio;
    private final Settings settings;
    private final Inputs inputs;
    private final Catalog catalog;
    private final TablesInUse tablesInUse;
    private final TombstoneFilter tombstones = new TombstoneFilter();
    private final Recent<Optional<TableName>, Boolean> toldUntyped = new Recent<>(4096);
    private @Nullable String dialect;
    private @Nullable EventReader reader;

    /** Checks all options, and reads no event yet. */
    EventStream(EventOptions options, Stdio stdio) {
        this.stdio = stdio;
        settings = options.settings();
        inputs =
                new Inputs(options.files.stream().map(Path::toString).toList(), stdio, settings.limits(), options.bare);
        Sources.Result sources = options.catalog.read();
        catalog = sources.catalog();
        tablesInUse = new TablesInUse(sources, stdio);
        if (options.from != null) {
            readAs(options.from);
        }
    }

    Settings settings() {
        return settings;
    }

    Catalog catalog() {
        return catalog;
    }

    /** The dialect, once it is known. */
    Optional<String> dialect() {
        return Optional.ofNullable(dialect);
    }

    /** Reads all files. A bar on the terminal would get in the way of data, so it is the caller's to allow. */
    <T> void feed(EventSink<T> sink, boolean showProgress) {
        Run<T> run = new Run<>(sink);
        try (Progress progress = new Progress(stdio, inputs.size(), showProgress);
                OrderedWork<Entry, Outcome<T>> work = run.work) {
            inputs.forEach(run::add, run::pause, progress);
            run.requireDialect();
            work.drain();
        }
    }

    private void readAs(String name) {
        reader = Dialects.named(name, settings).reader(catalog);
        dialect = name.toLowerCase(Locale.ROOT);
    }

    private void noteUntyped(Event event) {
        Optional<TableName> table =
                catalog.tables().isEmpty() ? Optional.empty() : event.metadata().table();
        if (toldUntyped.get(table) == null) {
            toldUntyped.put(table, true);
            stdio.note(table.map(name -> "table " + name.qualified() + " is not in --tables and its events")
                            .orElse("the events")
                    + " carry no schema, so values pass through as they are: a decimal may stay base64, a time a number,"
                    + " and a placeholder may stand for a long value. To decode them, give the SQL with --tables");
        }
    }

    private sealed interface Outcome<T> {}

    private record Read<T>(Entry entry, Message message, List<Prepared<T>> events, Consumer<Entry> inTurn)
            implements Outcome<T> {}

    private record Prepared<T>(Event event, boolean passedThrough, T result) {}

    private record Failed<T>(Entry entry, OpenCdcException failure) implements Outcome<T> {}

    private final class Run<T> {
        private final EventSink<T> sink;
        private final OrderedWork<Entry, Outcome<T>> work = new OrderedWork<>(this::read, this::deliver);
        private final List<Entry> unrecognized = new ArrayList<>();
        private long unrecognizedBytes;
        private @Nullable EventReader sinksReader;

        Run(EventSink<T> sink) {
            this.sink = sink;
            chooseReader();
        }

        private void chooseReader() {
            sinksReader = reader == null || dialect == null ? null : sink.reader(dialect, reader);
        }

        void add(Entry entry) {
            if (entry.isUnreadable()) {
                work.drain();
                deliver(read(entry));
            } else if (entry.isAvro() && dialect != null && !dialect.endsWith("-avro")) {
                throw entry.locate(new OpenCdcException(
                        Kind.SETTINGS,
                        "an Avro container is not in the dialect " + dialect + "; read it by itself, with --from "
                                + entry.recognize(settings).orElse("and an Avro dialect")));
            } else if (reader != null) {
                work.add(entry, entry.size());
            } else {
                recognize(entry);
            }
        }

        /** Tombstones and heartbeats may come before the first event that shows its dialect, and wait for it. */
        private void recognize(Entry entry) {
            Optional<String> name;
            try {
                name = entry.recognize(settings);
            } catch (OpenCdcException e) {
                deliver(new Failed<>(entry, e));
                return;
            }
            unrecognized.add(entry);
            unrecognizedBytes += entry.size();
            if (name.isPresent()) {
                readAs(name.get());
                chooseReader();
                unrecognized.forEach(this::add);
                unrecognized.clear();
            } else if (unrecognized.size() > MOST_UNRECOGNIZED || unrecognizedBytes > MOST_UNRECOGNIZED_BYTES) {
                requireDialect();
            }
        }

        void requireDialect() {
            if (!unrecognized.isEmpty()) {
                throw unrecognized
                        .get(0)
                        .locate(new OpenCdcException(
                                Kind.SETTINGS,
                                "the events do not show their dialect; name it with --from, as one of "
                                        + String.join(", ", Dialects.names())));
            }
        }

        void pause() {
            work.drain();
            sink.pause();
        }

        private Outcome<T> read(Entry entry) {
            try {
                Message message = entry.message();
                EventReader known = Objects.requireNonNull(sinksReader);
                List<Prepared<T>> events = new ArrayList<>(1);
                List<Event> read = known.read(message);
                for (Event event : read) {
                    events.add(new Prepared<>(event, known.passesThrough(event), sink.prepare(event)));
                }
                return new Read<>(entry, message, events, sink.prepare(message, read));
            } catch (OpenCdcException e) {
                return new Failed<>(entry, e);
            }
        }

        private void deliver(Outcome<T> outcome) {
            if (outcome instanceof Read<T> read) {
                accept(read);
            } else if (outcome instanceof Failed<T> failed) {
                Entries closer = failed.entry.reread();
                if (closer == null) {
                    // An event that does not fit a table whose SQL was not followed is no bad event.
                    failed.failure.table().map(TableName::parse).ifPresent(tablesInUse::add);
                    fail(failed.entry, failed.failure);
                    return;
                }
                boolean recognizing = reader == null;
                for (Entry part; (part = closer.next()) != null; ) {
                    if (recognizing) {
                        add(part);
                    } else {
                        deliver(read(part));
                    }
                }
            }
        }

        private void accept(Read<T> read) {
            try {
                List<T> kept = new ArrayList<>(read.events.size());
                for (Prepared<T> each : read.events) {
                    if (tombstones.keeps(read.message, each.event)) {
                        notice(each.event, each.passedThrough);
                        kept.add(each.result);
                    } else {
                        sink.skipped((Tombstone) each.event);
                    }
                }
                sink.accept(kept);
                read.inTurn.accept(read.entry);
            } catch (OpenCdcException e) {
                fail(read.entry, e);
            }
        }

        private void notice(Event event, boolean passedThrough) {
            if (event instanceof ChangeRecord || event instanceof Tombstone) {
                event.metadata().table().ifPresent(tablesInUse::add);
            }
            if (passedThrough && !sink.reportsPassedThrough(event)) {
                noteUntyped(event);
            }
        }

        private void fail(Entry entry, OpenCdcException failure) {
            OpenCdcException located = entry.locate(failure);
            if (!Exit.blamesData(located)) {
                throw located;
            }
            sink.reject(entry, located);
        }
    }
}
