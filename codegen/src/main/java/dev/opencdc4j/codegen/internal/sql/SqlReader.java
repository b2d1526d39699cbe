package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.codegen.internal.captures.Captures;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way into this package. */
public final class SqlReader {
    private static final String SETTING = "`database` in the plugin, or --database";

    private final List<Path> files;
    private final List<Path> scripts;
    private final List<Path> captures;
    private final Captures.Outcome captured;

    /** What {@code Problem} is made from. */
    public record Finding(
            String location, String message, @Nullable TableName table, boolean blocking) {}

    /** What {@code Sources.Result} is made from. */
    public record Outcome(Catalog catalog, List<Finding> findings, List<Path> files) {
        private Stream<Finding> blocking() {
            return findings.stream().filter(Finding::blocking);
        }
    }

    private record Fact(String subject, List<?> value) {}

    private SqlReader(List<Path> files, List<Path> captures, @Nullable Database stated) {
        this.files = files;
        this.captures = captures;
        captured =
                captures.isEmpty() ? new Captures.Outcome(Catalog.empty(), List.of()) : Captures.read(captures, stated);
        scripts = files.stream()
                .filter(file -> !Migrations.isCatalog(file) && !Migrations.isCode(file) && !captures.contains(file))
                .toList();
    }

    public static Outcome read(List<Path> paths, @Nullable Database stated) {
        List<Path> files = Migrations.files(paths);
        SqlReader reader =
                new SqlReader(files, files.stream().filter(Captures::isCapture).toList(), stated);
        Outcome outcome = reader.read(stated != null ? stated : reader.capturedDatabase());
        List<Finding> findings = new ArrayList<>(outcome.findings);
        findings.addAll(
                0,
                reader.captured.notes().stream()
                        .filter(note -> note.stillHolds().test(outcome.catalog))
                        .map(note -> new Finding(note.location(), note.message(), note.table(), false))
                        .toList());
        return new Outcome(outcome.catalog, findings, files);
    }

    private @Nullable Database capturedDatabase() {
        return captured.catalog().tables().stream()
                .flatMap(table -> table.database().stream())
                .findFirst()
                .orElse(null);
    }

    private Outcome read(@Nullable Database stated) {
        Detection.Sign sign = Detection.find(scripts).orElse(null);
        if (stated == null) {
            return sign != null
                    ? replayAs(sign.database())
                    : scripts.isEmpty() ? replay(Database.POSTGRESQL, null) : eitherWay();
        }
        Outcome outcome = replay(stated, stated);
        if (sign != null
                && (stated == Database.POSTGRESQL) != (sign.database() == Database.POSTGRESQL)
                && !outcome.findings.isEmpty()) {
            String problem =
                    "this is SQL for " + sign.database().id() + ", not " + stated.id() + "; correct " + SETTING;
            throw new OpenCdcException(Kind.SETTINGS, problem).at(sign.file() + ":" + sign.line());
        }
        return outcome;
    }

    private Outcome replayAs(Database shown) {
        Database database = shown == Database.MYSQL ? Detection.mysqlOrMariadb(scripts) : shown;
        return replay(database, database);
    }

    private Outcome replay(Database grammar, @Nullable Database database) {
        Schema schema = new Schema(grammar);
        Session session = new Session(schema, files);
        Set<Path> together = Set.copyOf(captures);
        for (Path file : files) {
            if (!together.contains(file)) {
                session.read(file);
            } else if (file.equals(captures.get(0))) {
                Overrides.load(schema, captured.catalog());
            }
        }
        return new Outcome(schema.catalog(database), schema.findings.settle(schema), files);
    }

    /** SQL that does not show its database is read as each, and is good if only one can or it makes no difference. */
    private Outcome eitherWay() {
        Outcome postgres = replay(Database.POSTGRESQL, null);
        Outcome mysql = replay(Database.MARIADB, null);
        if (postgres.findings.isEmpty() && mysql.blocking().findAny().isPresent()) {
            return replayAs(Database.POSTGRESQL);
        } else if (mysql.findings.isEmpty() && postgres.blocking().findAny().isPresent()) {
            return replayAs(Database.MYSQL);
        }
        Set<Fact> one = facts(postgres.catalog, true);
        Set<Fact> other = facts(mysql.catalog, false);
        Optional<Fact> difference = Stream.concat(one.stream(), other.stream())
                .filter(fact -> !one.contains(fact) || !other.contains(fact))
                .findFirst();
        if (difference.isEmpty()) {
            return postgres;
        }
        Set<String> places = mysql.blocking().map(Finding::location).collect(Collectors.toSet());
        String eitherWay = postgres.blocking()
                .filter(each -> places.contains(each.location))
                .map(each -> "\n" + each.location + ": " + each.message)
                .collect(Collectors.joining());
        String problem = "the SQL does not show which database it is for, and " + difference.get().subject
                + " depends on that; set " + SETTING + ", to postgresql, mysql or mariadb" + eitherWay;
        throw new OpenCdcException(Kind.SETTINGS, problem).at(scripts.get(0).toString());
    }

    /** All that a reader of events relies on. PostgreSQL does not stream generated columns. */
    private static Set<Fact> facts(Catalog catalog, boolean postgres) {
        Set<Fact> facts = new LinkedHashSet<>();
        for (Table table : catalog.tables()) {
            facts.add(new Fact("table " + table.name(), table.key()));
            for (Column column : table.columns()) {
                boolean withheld =
                        postgres && column.generated() && table.database().isEmpty();
                Object backfill = column.nullable() ? constant(column.backfill()) : "";
                facts.add(new Fact(
                        "column " + table.name() + "." + column.name(),
                        List.of(
                                column.type(),
                                column.nullable(),
                                constant(column.defaultValue()),
                                backfill,
                                withheld)));
            }
        }
        return facts;
    }

    private static Object constant(Default value) {
        return value instanceof Default.Expression ? "" : value;
    }
}
