package dev.opencdc4j.codegen.internal.sql;

import dev.opencdc4j.codegen.internal.sql.SqlType.Fixed;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Simple;
import dev.opencdc4j.table.ColumnType.Temporal;
import dev.opencdc4j.table.ColumnType.Temporal.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types, with those of the extensions that connectors know. */
final class PostgresTypes {
    private static final Map<String, Fixed> PLAIN = new HashMap<>();
    private static final Set<String> SERIALS = Names.words("smallserial serial2 serial serial4 bigserial serial8");
    private static final Set<String> INTERVAL_FIELDS = Names.words("year month day hour minute second to");
    private static final Set<String> FROM_EXTENSIONS =
            Names.words("citext ltree isbn isbn13 hstore geometry geography vector halfvec sparsevec");

    static {
        plain("smallint", ColumnType.INT16, "int2", "smallserial", "serial2");
        plain("integer", ColumnType.INT32, "int", "int4", "serial", "serial4");
        plain("bigint", ColumnType.INT64, "int8", "bigserial", "serial8");
        plain("oid", new ColumnType.Int(32, true));
        plain("real", Simple.FLOAT, "float4");
        plain("double precision", Simple.DOUBLE, "float8");
        plain("boolean", Simple.BOOLEAN, "bool");
        plain("money", new ColumnType.Decimal(null, 2));
        plain("bytea", ColumnType.BINARY);
        plain("uuid", Simple.UUID);
        plain("xml", Simple.XML);
        plain("date", Simple.DATE);
        plain("point", Simple.POINT);
        plain("hstore", new ColumnType.MapOf(ColumnType.TEXT));
        plain("sparsevec", Simple.ANY);
        each("json jsonb", Simple.JSON);
        each("geometry geography", Simple.GEOMETRY);
        each("vector halfvec", new ColumnType.ListOf(Simple.FLOAT));
        each("text citext name inet cidr macaddr macaddr8 ltree tsvector isbn", ColumnType.TEXT);
        each("int4range int8range numrange daterange tsrange tstzrange", ColumnType.TEXT);
        each("box lseg path polygon circle line", ColumnType.TEXT);
        each("int4multirange int8multirange nummultirange datemultirange tsmultirange tstzmultirange", Simple.OPAQUE);
        each("pg_lsn pg_snapshot txid_snapshot tsquery jsonpath isbn13 xid xid8 cid tid", Simple.OPAQUE);
        each("regclass regtype regproc regprocedure regconfig regrole regnamespace", Simple.OPAQUE);
    }

    private PostgresTypes() {}

    private static void plain(String sql, ColumnType type, String... synonyms) {
        Fixed fixed = new Fixed(sql, type);
        PLAIN.put(sql, fixed);
        List.of(synonyms).forEach(synonym -> PLAIN.put(synonym, fixed));
    }

    private static void each(String names, ColumnType type) {
        Names.words(names).forEach(name -> plain(name, type));
    }

    /** The types that an extension brings. Most have one, of their own name. */
    static Set<String> ofExtension(String name) {
        return switch (name) {
            case "postgis" -> Names.words("geometry geography");
            case "vector" -> Names.words("vector halfvec sparsevec");
            case "isn" -> Names.words("isbn isbn13");
            default -> Set.of(name);
        };
    }

    static boolean atSerial(Cursor in) {
        return in.atIdentifier()
                && SERIALS.contains(in.copy().name().name())
                && !in.peek(1).is(".");
    }

    /** Reads a type; {@code undefined} is told of one that is neither built in nor defined. */
    static SqlType read(Cursor in, Schema schema, Consumer<UserType> undefined) {
        SqlType type = scalar(in, schema, undefined);
        boolean array = false;
        while (in.at("[", "array")) {
            in.skip();
            array = true;
        }
        return array && !(type instanceof SqlType.ArrayOf) ? new SqlType.ArrayOf(type) : type;
    }

    private static SqlType scalar(Cursor in, Schema schema, Consumer<UserType> undefined) {
        if (!in.atIdentifier() || in.at("not", "null", "primary", "default", "references", "unique", "check")) {
            throw in.expected("a type");
        } else if (in.take("double precision")) {
            return Objects.requireNonNull(PLAIN.get("float8"));
        } else if (in.at(Token.Kind.QUOTED_NAME)
                && in.peek(0).text.matches("char|bit")
                && !in.peek(1).is("(")) {
            // In quotes these are other types than the keywords are.
            return in.next().text.equals("char")
                    ? new Fixed("\"char\"", new ColumnType.Text(1))
                    : new Fixed("\"bit\"", new ColumnType.BitString(null, true));
        }
        in.take("national");
        int line = in.line();
        Name name = in.name();
        if (name.isComputed()) {
            throw Mistake.syntax(line, "the type " + name + " is a placeholder");
        }
        // Built-in types come first on every search path; an extension's may be in any schema.
        boolean mayBeBuiltIn = name.schema() == null || name.schema().equals("pg_catalog");
        SqlType builtIn = mayBeBuiltIn && !FROM_EXTENSIONS.contains(name.name()) ? builtIn(name.name(), in) : null;
        SqlType type = builtIn != null ? builtIn : schema.types.resolve(name);
        if (type == null && FROM_EXTENSIONS.contains(name.name())) {
            type = builtIn(name.name(), in);
        } else if (type == null && name.name().startsWith("_")) {
            SqlType element = builtIn(name.name().substring(1), in);
            element = element != null
                    ? element
                    : schema.types.resolve(new Name(name.schema(), name.name().substring(1)));
            type = element == null ? null : new SqlType.ArrayOf(element);
        }
        if (type == null) {
            UserType placeholder = schema.types.add(new UserType(), name);
            placeholder.defined = schema.tables.find(name) != null; // A table is a composite type too.
            type = placeholder;
        }
        if (type instanceof UserType user && !user.defined) {
            undefined.accept(user);
        }
        return in.at("(") && type instanceof UserType ? new Fixed(type.sql() + modifiers(in), Simple.OPAQUE) : type;
    }

    private static String modifiers(Cursor in) {
        return in.at("(") ? "(" + in.group().sql().replace(" ", "") + ")" : "";
    }

    private static @Nullable SqlType builtIn(String name, Cursor in) {
        return switch (name) {
            case "character", "char", "nchar" ->
                in.take("varying") ? text("character varying", size(in)) : text("character", sizeOr(in, 1));
            case "varchar" -> text("character varying", size(in));
            case "bpchar" -> text(in.at("(") ? "character" : "bpchar", size(in));
            case "bit" -> in.take("varying") ? bits(size(in), true) : bits(sizeOr(in, 1), false);
            case "varbit" -> bits(size(in), true);
            case "numeric", "decimal", "dec" -> numeric(in.integers());
            case "float" -> PLAIN.get(sizeOr(in, 53) <= 24 ? "float4" : "float8");
            case "time", "timetz" -> temporal("time", name.endsWith("tz"), in, Kind.TIME, Kind.TIME_TZ);
            case "timestamp", "timestamptz" ->
                temporal("timestamp", name.endsWith("tz"), in, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);
            case "interval" -> {
                String fields =
                        Names.fold(in.until(rest -> !rest.at(INTERVAL_FIELDS)).sql());
                yield new Fixed(("interval " + fields).strip() + modifiers(in), Simple.INTERVAL);
            }
            default -> {
                Fixed type = PLAIN.get(name);
                yield type != null && FROM_EXTENSIONS.contains(name)
                        ? new Fixed(name + modifiers(in), type.logical())
                        : type;
            }
        };
    }

    private static @Nullable Integer size(Cursor in) {
        return in.integers().stream().findFirst().orElse(null);
    }

    private static int sizeOr(Cursor in, int fallback) {
        return Objects.requireNonNullElse(size(in), fallback);
    }

    private static String sized(String name, @Nullable Integer size) {
        return size == null ? name : name + "(" + size + ")";
    }

    private static Fixed text(String name, @Nullable Integer length) {
        return new Fixed(sized(name, length), new ColumnType.Text(length));
    }

    private static Fixed bits(@Nullable Integer length, boolean varying) {
        return new Fixed(sized(varying ? "bit varying" : "bit", length), new ColumnType.BitString(length, varying));
    }

    private static Fixed numeric(List<Integer> sizes) {
        if (sizes.isEmpty()) {
            return new Fixed("numeric", new ColumnType.Decimal(null, null));
        }
        int scale = sizes.size() > 1 ? sizes.get(1) : 0;
        return new Fixed("numeric(" + sizes.get(0) + "," + scale + ")", new ColumnType.Decimal(sizes.get(0), scale));
    }

    private static Fixed temporal(String name, boolean zonedByName, Cursor in, Kind local, Kind zoned) {
        Integer declared = size(in);
        Integer precision = declared == null ? null : (Integer) Math.max(0, Math.min(declared, 6));
        boolean withZone = zonedByName || in.take("with time zone");
        in.take("without time zone");
        return new Fixed(
                sized(name, precision) + (withZone ? " with time zone" : " without time zone"),
                new Temporal(withZone ? zoned : local, precision == null ? 6 : precision));
    }
}
