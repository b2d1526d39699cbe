package dev.opencdc4j.conformance.connector;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.table.Database;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source connector and its database, as the scenarios drive them. A scenario calls the methods from one thread:
 * {@link #reset}, then {@link #execute}, and {@link #poll} between each {@link #start} and {@link #stop}.
 *
 * @param <P> the connector's own form of a position
 */
public interface ConnectorUnderTest<P> {
    /** The database, whose scenarios are run. MariaDB has MySQL's. */
    Database database();

    /** The dialect of its messages, such as {@code debezium} or {@code opencdc}. */
    String dialect();

    /** Begins a scenario with an empty database, of which the connector remembers nothing. */
    void reset() throws Exception;

    /** Runs one statement, in auto-commit mode and in the same session as all since {@link #reset}. */
    void execute(String sql) throws Exception;

    /** Starts to capture every table: after this position, or from the beginning if it is null. */
    void start(@Nullable P position) throws Exception;

    /** The next messages; none if there are none yet. Acknowledge none, since a scenario may go back to any. */
    List<Delivery<P>> poll() throws Exception;

    /** Stops capturing, and drops what was not polled. It is also called after a start that failed. */
    void stop() throws Exception;

    /** How its messages are encoded. */
    default Settings settings() {
        return Settings.connectorDefaults();
    }

    default Set<Limit> limits() {
        return Set.of();
    }

    /** How long any one step may take. A scenario goes on as soon as a step is done, so only a hang costs this long. */
    default Duration patience() {
        return Duration.ofMinutes(3);
    }
}
