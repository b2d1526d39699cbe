package dev.opencdc4j.codegen.sql;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The way into this package. It is public only for {@code Sources}. */
public final class SqlReader {
    private SqlReader() {}

    /** What {@code Problem} is made from. */
    public record Finding(
            String location, String message, @Nullable TableName table, boolean blocking) {}

    /** What {@code Sources.Result} is made from. */
    public record Outcome(Catalog catalog, List<Finding> findings, List<Path> files) {}

    public static Outcome read(List<Path> paths, @Nullable Database stated) {
        List<Path> files = Migrations.files(paths);
        List<Path> scripts = files.stream()
                .filter(file -> !Migrations.isCatalog(file) && !Migrations.isCode(file))
                .toList();
        Detection.Sign sign = Detection.find(scripts).orElse(null);
        if (sign != null
                && stated != null
                && (stated == Database.POSTGRESQL) != (sign.database() == Database.POSTGRESQL)) {
            throw new OpenCdcException(
                            OpenCdcException.Kind.SETTINGS,
                            "this is SQL for " + sign.database().id() + ", but the database is given as " + stated.id()
                                    + "; correct `database` or --database")
                    .at(sign.file() + ":" + sign.line());
        } else if (stated != null || sign == null) {
            return stated != null ? replay(files, stated, stated) : eitherWay(files, scripts);
        }
        Database shown = sign.database() == Database.MYSQL ? Detection.mysqlOrMariadb(scripts) : sign.database();
        return replay(files, shown, shown);
    }

    private static Outcome replay(List<Path> files, Database grammar, @Nullable Database database) {
        Schema schema = new Schema(grammar);
        Replay replay = new Replay(schema, files);
        files.forEach(replay::read);
        return new Outcome(schema.catalog(database), schema.findings.settle(schema), files);
    }

    /** SQL that does not show its database is read as each, and is good if that makes no difference. */
    private static Outcome eitherWay(List<Path> files, List<Path> scripts) {
        Outcome postgres = replay(files, Database.POSTGRESQL, null);
        Outcome mysql = replay(files, Database.MARIADB, null);
        if (postgres.findings.isEmpty() && isBlocked(mysql)) {
            return replay(files, Database.POSTGRESQL, Database.POSTGRESQL);
        } else if (mysql.findings.isEmpty() && isBlocked(postgres)) {
            Database database = Detection.mysqlOrMariadb(scripts);
            return replay(files, database, database);
        }
        List<String> one = facts(postgres.catalog, true);
        List<String> other = facts(mysql.catalog, false);
        if (one.equals(other)) {
            return postgres;
        }
        Set<String> shared = new HashSet<>(other);
        String difference =
                one.stream().filter(fact -> !shared.contains(fact)).findFirst().orElse("the tables\n");
        String broken = postgres.findings.stream()
                .filter(each -> each.blocking
                        && mysql.findings.stream()
                                .anyMatch(same -> same.blocking && same.location.equals(each.location)))
                .map(each -> "\n" + each.location + ": " + each.message)
                .collect(Collectors.joining());
        throw new OpenCdcException(
                        OpenCdcException.Kind.SETTINGS,
                        "the SQL does not show which database it is for, and "
                                + difference.substring(0, difference.indexOf('\n'))
                                + " would differ; set `database` in the plugin, or pass --database, to postgresql, mysql or mariadb"
                                + broken)
                .at(scripts.get(0).toString());
    }

    private static boolean isBlocked(Outcome outcome) {
        return outcome.findings.stream().anyMatch(Finding::blocking);
    }

    /** All that a reader relies on: for each fact, what it is about and, on a second line, what it says. */
    private static List<String> facts(Catalog catalog, boolean postgres) {
        List<String> facts = new ArrayList<>();
        for (Table table : catalog.tables()) {
            facts.add("table " + table.name() + "\n" + table.key());
            for (Column column : table.columns()) {
                List<?> meaning = List.of(
                        column.name(),
                        column.type(),
                        column.nullable(),
                        constant(column.defaultValue()),
                        column.nullable() ? constant(column.backfill()) : "",
                        postgres && column.generated() && table.database().isEmpty());
                facts.add("column " + table.name() + "." + column.name() + "\n" + meaning);
            }
        }
        return facts;
    }

    private static Object constant(Default value) {
        return value instanceof Default.Expression ? "" : value;
    }
}
