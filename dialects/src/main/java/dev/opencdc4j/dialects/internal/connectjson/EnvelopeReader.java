package dev.opencdc4j.dialects.internal.connectjson;

import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialects.internal.connect.ConnectSchema;
import dev.opencdc4j.dialects.internal.connect.Connector;
import dev.opencdc4j.dialects.internal.connectjson.TablePlans.Style;
import dev.opencdc4j.dialects.internal.envelope.Envelope;
import dev.opencdc4j.dialects.internal.envelope.OtherEvents;
import dev.opencdc4j.dialects.internal.envelope.RowEvents;
import dev.opencdc4j.dialects.internal.envelope.Source;
import dev.opencdc4j.dialects.internal.rows.RowReader;
import dev.opencdc4j.dialects.internal.rows.TableNames;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.sym.PropertyNameMatcher;

/** Reads Debezium's JSON messages of every kind. */
public final class EnvelopeReader implements EventReader {
    private static final List<String> MEMBERS =
            List.of("before", "after", "source", "transaction", "op", "ts_ms", "ts_us", "ts_ns");

    private final Json json;
    private final PropertyNameMatcher members;
    private final RowReader sources;
    private final RowReader transactions;
    private final TableNames tableNames;
    private final TablePlans withoutSchema;
    private final Wrappers<Block> wrappers;
    private final KeyReader keys;
    private final TableHints hints = new TableHints();

    /** The plans under one schema block, and the one that each hint led to last. */
    private record Block(TablePlans plans, Memo<Integer, Guess> guesses) {
        Block(TablePlans plans) {
            this(plans, new Memo<>(plans.rowSchema() == null ? 8192 : 64));
        }
    }

    private record Guess(TablePlan plan, Style style) {}

    public EnvelopeReader(Settings settings, Catalog catalog) {
        json = Json.within(settings.limits());
        members = json.matcher(MEMBERS);
        sources = RowReader.untyped(json);
        transactions = RowReader.untyped(json);
        tableNames = new TableNames(catalog, settings);
        withoutSchema = new TablePlans(json, Connector.forReading(settings), catalog, null);
        wrappers = new Wrappers<>(
                json, schema -> new Block(withoutSchema.under(rowSchema(schema))), new Block(withoutSchema));
        keys = new KeyReader(json, withoutSchema);
    }

    private static @Nullable ConnectSchema rowSchema(ConnectSchema envelope) {
        ConnectSchema after = envelope.field("after");
        return after != null ? after : envelope.field("before");
    }

    @Override
    public List<Event> read(Message message) {
        try {
            byte[] value = message.value();
            return List.of(
                    value == null
                            ? tombstone(message)
                            : wrappers.read(
                                    value, (block, bytes, start, end) -> read(message, block, bytes, start, end)));
        } catch (OpenCdcException e) {
            message.place().ifPresent(e::at);
            throw e;
        }
    }

    private Event tombstone(Message message) {
        Envelope envelope = new Envelope();
        envelope.headers = message.headers();
        return keys.tombstone(message.key(), envelope, tableNames.of(message));
    }

    /** One pass if the table is guessed right; else one to find the table, and one more for the rows. */
    private Event read(Message message, Block block, byte[] bytes, int start, int end) {
        int hint = hints.hash(bytes, start, end);
        Guess guess = block.guesses.get(hint);
        Envelope envelope;
        try {
            envelope = parse(bytes, start, end, guess == null ? null : guess.plan.rows);
        } catch (OpenCdcException maybeAnotherTable) {
            guess = null;
            envelope = parse(bytes, start, end, null);
        }
        if (envelope == null) {
            return tombstone(message);
        }
        envelope.headers = message.headers();
        Source source = envelope.source;
        refuseMongoDb(envelope);
        Operation operation = RowEvents.operation(envelope.op);
        if (operation == null) {
            envelope.table = "t".equals(envelope.op) ? table(source, message) : source.table();
            return OtherEvents.of(envelope, plainKey(message));
        }
        boolean guessedRight = guess != null && guess.plan.source != null && source.names(guess.plan.source);
        Guess actual = guess != null && guessedRight ? guess : resolve(block, source, message);
        try {
            if (guess == null || actual.plan != guess.plan) {
                block.guesses.put(hint, actual);
                Envelope withRows = parse(bytes, start, end, actual.plan.rows);
                envelope.before = withRows == null ? null : withRows.before;
                envelope.after = withRows == null ? null : withRows.after;
            }
            envelope.table = actual.plan.source;
            keys.readKeyChange(envelope, actual.plan, actual.style);
            return actual.plan.events.change(operation, envelope, keys.read(message.key(), actual.plan, actual.style));
        } catch (OpenCdcException e) {
            throw actual.plan.source == null ? e : e.inTable(actual.plan.source.qualified());
        }
    }

    private Guess resolve(Block block, Source source, Message message) {
        Style style = source.isConduits() ? Style.CONDUIT : source.isBinlog() ? Style.BINLOG : Style.DEBEZIUM;
        return new Guess(block.plans.of(table(source, message), style), style);
    }

    private @Nullable TableName table(Source source, Message message) {
        TableName named = source.table();
        return named != null ? named : tableNames.of(message);
    }

    private @Nullable StructuredData plainKey(Message message) {
        return keys.read(message.key(), withoutSchema.of(null, Style.DEBEZIUM), Style.DEBEZIUM)
                        instanceof StructuredData key
                ? key
                : null;
    }

    private static void refuseMongoDb(Envelope envelope) {
        if ("mongodb".equals(envelope.source.connector()) && envelope.op != null) {
            throw new OpenCdcException(
                    Kind.MALFORMED,
                    "this is an event of Debezium's MongoDB connector, whose documents opencdc4j does not read; it reads"
                            + " the connectors for PostgreSQL, MySQL, MariaDB, SQL Server and Oracle");
        }
    }

    /** The envelope, or null for JSON's null. Without {@code rows}, the images are passed over. */
    private @Nullable Envelope parse(byte[] bytes, int start, int end, @Nullable RowReader rows) {
        return json.<@Nullable Envelope>read(bytes, start, end, parser -> switch (parser.currentToken()) {
            case START_OBJECT -> parse(parser, rows);
            case VALUE_NULL -> null;
            default -> throw Json.unexpected(parser, "a Debezium event, which is an object");
        });
    }

    private Envelope parse(JsonParser parser, @Nullable RowReader rows) {
        Envelope envelope = new Envelope();
        for (int member; (member = parser.nextNameMatch(members)) != PropertyNameMatcher.MATCH_END_OBJECT; ) {
            if (parser.nextToken() == JsonToken.VALUE_NULL && member >= 0) {
                continue;
            }
            switch (member) {
                case 0 -> envelope.before = image(parser, rows);
                case 1 -> envelope.after = image(parser, rows);
                case 2 -> envelope.source = new Source(sources.read(parser));
                case 3 -> envelope.transaction = transactions.read(parser);
                case 4 -> envelope.op = text(parser);
                case 5 -> envelope.millis = integer(parser);
                case 6 -> envelope.micros = integer(parser);
                case 7 -> envelope.nanos = integer(parser);
                default -> envelope.putOther(parser.currentName(), Json.plain(parser));
            }
        }
        return envelope;
    }

    private static @Nullable StructuredData image(JsonParser parser, @Nullable RowReader rows) {
        if (rows == null) {
            parser.skipChildren();
            return null;
        }
        return rows.read(parser);
    }

    private static String text(JsonParser parser) {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            throw Json.unexpected(parser, "a string");
        }
        return parser.getString();
    }

    private static long integer(JsonParser parser) {
        if (parser.currentToken() != JsonToken.VALUE_NUMBER_INT) {
            throw Json.unexpected(parser, "an integer");
        }
        return parser.getLongValue();
    }
}
