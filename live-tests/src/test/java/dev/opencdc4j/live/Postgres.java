package dev.opencdc4j.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A real PostgreSQL with {@code wal_level=logical}, in a temporary folder and on a free loopback port. Its programs
 * are those in the folder that the system property {@code postgres.bin} names, else Debian's newest.
 */
public final class Postgres implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String USER = "postgres";
    private static final String READY = "ready";

    /** The server lives as long as this script's standard input is open, so it ends even with a JVM that is killed. */
    private static final String SCRIPT = """
            bin=$1 port=$2
            dir=$(mktemp -d /tmp/opencdc-postgres.XXXXXX) && cd "$dir" || exit
            trap '"$bin/pg_ctl" stop -D data -m immediate >/dev/null 2>&1; cd /; rm -rf "$dir"' EXIT
            trap exit HUP INT TERM PIPE
            "$bin/initdb" -D data -U postgres -A trust -E UTF8 --locale=C --no-sync || exit
            "$bin/pg_ctl" start -D data -l log -w -t 300 -o "-h 127.0.0.1 -p $port -k '' -c wal_level=logical \
                -c fsync=off -c timezone=UTC -c max_replication_slots=64 -c max_wal_senders=64" || { cat log; exit; }
            echo ready
            read -r _
            """;

    private final Process script;
    private final int port;
    private final AtomicInteger databases = new AtomicInteger();

    private Postgres(Process script, int port) {
        this.script = script;
        this.port = port;
    }

    public static Postgres start() {
        try {
            int port = freePort();
            List<String> command = new ArrayList<>();
            if (System.getProperty("user.name").equals("root")) { // PostgreSQL refuses to run as root.
                command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
            }
            command.addAll(List.of("sh", "-c", SCRIPT, "sh", programs().toString(), Integer.toString(port)));
            Process script =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            awaitReady(script.inputReader(UTF_8));
            return new Postgres(script, port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A new, empty database. */
    public Database createDatabase() {
        String name = "db" + databases.incrementAndGet();
        new Database(HOST, port, USER, "postgres").execute("CREATE DATABASE " + name);
        return new Database(HOST, port, USER, name);
    }

    /** Stops the server and deletes its folder. */
    @Override
    public void close() throws IOException {
        script.getOutputStream().close();
        script.onExit().join();
    }

    /** A database, whose user is a superuser and needs no password. */
    public record Database(String host, int port, String user, String name) {
        public Connection connect() throws SQLException {
            return DriverManager.getConnection("jdbc:postgresql://" + host + ":" + port + "/" + name, user, "");
        }

        /** Runs SQL; several statements are one transaction unless they say otherwise. */
        public void execute(String sql) {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                statement.execute(sql);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        /** What Debezium's connector needs to capture this database, with a replication slot of the same name. */
        public Map<String, String> debeziumProperties() {
            return Map.of(
                    "connector.class",
                    "io.debezium.connector.postgresql.PostgresConnector",
                    "plugin.name",
                    "pgoutput",
                    "database.hostname",
                    host,
                    "database.port",
                    Integer.toString(port),
                    "database.user",
                    user,
                    "database.password",
                    "unused",
                    "database.dbname",
                    name,
                    "slot.name",
                    name);
        }
    }

    private static void awaitReady(BufferedReader output) throws IOException {
        StringBuilder log = new StringBuilder();
        for (String line = output.readLine(); !READY.equals(line); line = output.readLine()) {
            if (line == null) {
                throw new IOException("PostgreSQL did not start:\n" + log);
            }
            log.append(line).append('\n');
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Path programs() throws IOException {
        String named = System.getProperty("postgres.bin");
        if (named != null) {
            return Path.of(named).toAbsolutePath();
        }
        Path debian = Path.of("/usr/lib/postgresql");
        try (Stream<Path> versions = Files.isDirectory(debian) ? Files.list(debian) : Stream.empty()) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(
                            () -> new IOException(
                                    "No PostgreSQL found: install Debian's package, or name initdb's folder with -Dpostgres.bin"));
        }
    }
}
