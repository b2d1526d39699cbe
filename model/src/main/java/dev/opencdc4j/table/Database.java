package dev.opencdc4j.table;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The databases whose SQL and whose habits opencdc4j knows. */
public enum Database {
    POSTGRESQL,
    MYSQL,
    MARIADB;

    /** The database with this {@link #id()}, in any letter case. */
    public static Optional<Database> named(String id) {
        return Arrays.stream(values())
                .filter(each -> each.name().equalsIgnoreCase(id))
                .findFirst();
    }

    /** {@code postgresql}, {@code mysql} or {@code mariadb}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
