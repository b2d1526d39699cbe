package dev.opencdc4j.codegen.sql;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.table.Database;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells whose SQL a script is from the first thing in it that only one database accepts. The patterns run on a
 * statement's outline: keywords and symbols with a space after each, {@code "} for a quoted name, {@code '} for a
 * string.
 */
final class Detection {
    private static final String TYPE_FOLLOWS =
            "(?:[(,]|add|column) (?!(?:not|constraint|key|index|column|on) )[^ (,]+ ";
    private static final String TABLE = "^(?:create|alter) (?:\\w+ ){0,2}table ";
    private static final Pattern SQL_SERVER =
            Pattern.compile("^go |^(?:use|create table|alter table) \\[ |\\bdbo (?:\\] )?\\. "
                    + "|^set (?:ansi_nulls|quoted_identifier|nocount) |" + TABLE
                    + ".*(?: identity \\( 0 , 0 \\)|varchar \\( max \\)| (?:non)?clustered \\(|"
                    + TYPE_FOLLOWS + "(?:datetime2|uniqueidentifier|datetimeoffset) )");
    private static final Pattern ORACLE =
            Pattern.compile("^/ |: (?:new|old) \\. |^(?:spool|whenever sqlerror|set define|set serveroutput) |" + TABLE
                    + ".*" + TYPE_FOLLOWS + "(?:n?varchar2 |number \\(|n?clob |raw \\()");
    private static final Pattern POSTGRES = Pattern.compile(
            "^(?:create (?:extension|domain|type|unlogged|materialized|policy|publication) |comment on |do (?:'|language) "
                    + "|set (?:local )?(?:search_path|statement_timeout|client_encoding) |select pg_catalog |copy |alter type )"
                    + "|^create (?:or replace )?(?:function|procedure) .* as ' |^create (?:unique )?index concurrently "
                    + "|^(?:create|alter) .*:: |" + TABLE + "(?:if (?:not )?exists )?(?:only |\" |public \\. )|" + TABLE
                    + ".*(?: with(?:out)? time zone | as identity | replica identity | partition of | inherits \\( | owner to |\\[ \\] "
                    + "| deferrable | alter (?:column )?\\S+ (?:type|set data|set not|drop not) |gen_random_uuid \\(|"
                    + TYPE_FOLLOWS
                    + "(?:jsonb|bytea|timestamptz|timetz|bigserial|smallserial|serial[248]|citext|hstore|inet|cidr|macaddr|tsvector|money|interval|xml|varbit) )");
    private static final Pattern MYSQL = Pattern.compile(
            "^(?:use |rename table |lock tables |set (?:foreign_key_checks|@) )|^(?:create|alter|drop) .*` |" + TABLE
                    + ".*(?: (?:engine|charset|auto_increment) = (?!')|(?<![(,]) (?:auto_increment|unsigned|zerofill) (?:[,)]|$|not |null |primary |default |auto_increment |unique |comment )"
                    + "| character set | comment (?:= )?' | on update current_timestamp |, unique (?:key|index) | drop (?:primary|foreign) key |"
                    + TYPE_FOLLOWS
                    + "(?:datetime |tinyint |mediumint |(?:tiny|medium|long)(?:text|blob) |blob |varbinary |binary \\(|enum \\(|set \\(|(?:big|small)?int \\(|double (?!precision)))"
                    + "|^alter table \\S+ (?:modify|change) ");
    private static final Pattern MARIADB =
            Pattern.compile("^create (?:or replace table|sequence) |^begin not atomic |" + TABLE
                    + ".*(?:\\) persistent | system versioning |check \\( json_valid |(?:add|drop) (?:column |index |key )?if (?:not )?exists |"
                    + TYPE_FOLLOWS + "(?:uuid|inet4|inet6) )");
    private static final int LONGEST_OUTLINE = 4000;

    /** Where a script first shows its database. */
    record Sign(Database database, Path file, int line) {}

    private Detection() {}

    /**
     * The first sign in the files, if any.
     *
     * @throws OpenCdcException for SQL Server's and Oracle's scripts
     */
    static Optional<Sign> find(List<Path> files) {
        for (Path file : files) {
            Sign postgres = first(file, Database.POSTGRESQL, POSTGRES, Integer.MAX_VALUE);
            Sign mysql = first(file, Database.MYSQL, MYSQL, postgres == null ? Integer.MAX_VALUE : postgres.line);
            if (mysql != null && (postgres == null || mysql.line < postgres.line)) {
                return Optional.of(mysql);
            } else if (postgres != null) {
                return Optional.of(postgres);
            }
        }
        return Optional.empty();
    }

    /** MariaDB if the files have anything that MySQL does not accept. */
    static Database mysqlOrMariadb(List<Path> files) {
        return files.stream().anyMatch(file -> first(file, Database.MARIADB, MARIADB, Integer.MAX_VALUE) != null)
                ? Database.MARIADB
                : Database.MYSQL;
    }

    private static @Nullable Sign first(Path file, Database database, Pattern signs, int lastLine) {
        int[] found = {0};
        boolean[] remarked = {false};
        Consumer<String> remarks = remark -> remarked[0] |= switch (database) {
            case POSTGRESQL -> remark.startsWith("PostgreSQL database dump");
            case MYSQL -> remark.equals("/*!") || remark.equals("/*M!");
            case MARIADB -> remark.equals("/*M!") || remark.matches("Server version.*MariaDB.*");
        };
        Script.read(file, database, remarks, mistake -> {}, statement -> {
            String outline = outline(statement);
            if (statement.line() > lastLine) {
                return false;
            } else if (database == Database.POSTGRESQL && !remarked[0] && !outline.contains("`")) {
                refuse(SQL_SERVER, "SQL Server", outline, file, statement.line());
                refuse(ORACLE, "Oracle", outline, file, statement.line());
            }
            found[0] = remarked[0] || signs.matcher(outline).find() ? statement.line() : 0;
            return found[0] == 0;
        });
        return found[0] == 0 ? null : new Sign(database, file, found[0]);
    }

    private static void refuse(Pattern signs, String name, String outline, Path file, int line) {
        if (signs.matcher(outline).find()) {
            throw new OpenCdcException(
                            OpenCdcException.Kind.CATALOG,
                            "this is " + name
                                    + " SQL, and only PostgreSQL, MySQL and MariaDB are read; describe the tables in a catalog JSON file instead")
                    .at(file + ":" + line);
        }
    }

    private static String outline(Cursor in) {
        StringBuilder outline = new StringBuilder();
        while (in.more() && outline.length() < LONGEST_OUTLINE) {
            Token token = in.next();
            outline.append(
                            switch (token.kind) {
                                case WORD, SYMBOL -> token.keyword;
                                case QUOTED_NAME -> in.postgres() ? "\"" : "`";
                                case NUMBER -> "0";
                                default -> "'";
                            })
                    .append(' ');
        }
        return outline.toString();
    }
}
