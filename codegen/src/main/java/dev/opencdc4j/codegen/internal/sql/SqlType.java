package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import java.util.regex.Pattern;

/** A column's type. Enums and domains change under the columns that use them, so it is asked last. */
sealed interface SqlType permits SqlType.Fixed, SqlType.ArrayOf, UserType {
    /** As the server prints it. */
    String sql();

    ColumnType logical();

    /** The type under any domains. */
    default SqlType base() {
        return this;
    }

    default String baseSql() {
        return base().sql();
    }

    /** Whether this is {@code type}, or an array or domain of it. */
    default boolean uses(UserType type) {
        return false;
    }

    record Fixed(String sql, String baseSql, ColumnType logical) implements SqlType {
        Fixed(String sql, ColumnType logical) {
            this(sql, sql, logical);
        }
    }

    record ArrayOf(SqlType element) implements SqlType {
        private static final Pattern UNMAPPED =
                Pattern.compile("(money|name|interval|bit|xml|point|box|lseg|path|polygon|circle|line)\\b.*");

        @Override
        public String sql() {
            return element.sql() + "[]";
        }

        @Override
        public ColumnType logical() {
            ColumnType each = element.logical();
            boolean unmapped = each == Simple.OPAQUE
                    || element.base() != element // A domain.
                    || (element instanceof Fixed fixed
                            && UNMAPPED.matcher(fixed.sql).matches());
            return unmapped ? Simple.OPAQUE : new ColumnType.ListOf(each);
        }

        @Override
        public boolean uses(UserType type) {
            return element.uses(type);
        }
    }
}
