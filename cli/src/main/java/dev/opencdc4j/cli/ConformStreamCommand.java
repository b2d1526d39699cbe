package dev.opencdc4j.cli;

import dev.opencdc4j.cli.internal.output.Stdio;
import dev.opencdc4j.conformance.Report;
import dev.opencdc4j.conformance.Report.Standing;
import dev.opencdc4j.conformance.Result;
import dev.opencdc4j.conformance.stream.ExpectedRows;
import dev.opencdc4j.conformance.stream.MessageCheck;
import dev.opencdc4j.conformance.stream.MessageCheck.Checked;
import dev.opencdc4j.conformance.stream.StreamCheck;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.files.Entry;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.model.Event;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "stream",
        header = "Judges a connector's captured output: validity, keys, order, old rows, transactions and final rows.",
        footer = {
            "  opencdc conform stream --tables schema.sql --connector defaults events.jsonl",
            "  opencdc conform stream --tables schema.sql --connector defaults --expect truth events.jsonl"
        })
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ConformStreamCommand implements Callable<Integer> {
    @ParentCommand
    ConformCommand conform;

    @Option(
            names = "--expect",
            paramLabel = "DIR",
            description = "The rows that the database had in the end, in one <table>.jsonl for each table.")
    @Nullable
    Path expect;

    @Mixin
    EventOptions options;

    @Mixin
    ReportOptions reports;

    @Override
    public Integer call() {
        return reports.run(conform.main.stdio, true, this::judge);
    }

    private Report judge() {
        Stdio stdio = conform.main.stdio;
        EventStream events = new EventStream(options, stdio);
        StreamCheck stream =
                new StreamCheck(events.catalog(), events.settings(), expect == null ? null : ExpectedRows.read(expect));
        events.feed(new Sink(events, stream), true);
        Report report = stream.report(options.files.stream().map(Path::toString).collect(Collectors.joining(" ")));
        report.results(Standing.SKIPPED).stream()
                .collect(Collectors.groupingBy(
                        Result::message, LinkedHashMap::new, Collectors.mapping(Result::id, Collectors.joining(", "))))
                .forEach((reason, rules) -> stdio.note("skipped " + rules + ": " + reason));
        return report;
    }

    /** Checks each message on any thread, and the stream in order. */
    private static final class Sink implements EventSink<Event> {
        private final EventStream events;
        private final StreamCheck stream;
        private @Nullable MessageCheck messages;

        Sink(EventStream events, StreamCheck stream) {
            this.events = events;
            this.stream = stream;
        }

        @Override
        public EventReader reader(String dialect, EventReader ordinary) {
            messages = new MessageCheck(dialect, events.catalog(), events.settings());
            return ordinary;
        }

        @Override
        public Event prepare(Event event) {
            return event;
        }

        @Override
        public Consumer<Entry> prepare(Message message, List<Event> read) {
            Checked checked = Objects.requireNonNull(messages).check(message, read);
            return entry -> add(checked, entry);
        }

        @Override
        public void accept(List<Event> prepared) {}

        @Override
        public boolean reportsPassedThrough(Event event) {
            return true;
        }

        /** The validator explains a message better than the reader that refused it. */
        @Override
        public void reject(Entry entry, OpenCdcException failure) {
            Message message = messageOf(entry);
            if (message == null || messages == null) {
                stream.add(Checked.unreadable(failure), () -> failure.location().orElse(""));
            } else {
                try {
                    add(messages.check(message), entry);
                } catch (OpenCdcException e) {
                    throw entry.locate(e);
                }
            }
        }

        private static @Nullable Message messageOf(Entry entry) {
            try {
                return entry.isUnreadable() ? null : entry.message();
            } catch (OpenCdcException e) {
                return null;
            }
        }

        private void add(Checked checked, Entry entry) {
            stream.add(
                    checked,
                    () -> entry.locate(new OpenCdcException(Kind.MALFORMED, ""))
                            .location()
                            .orElse(""));
        }
    }
}
