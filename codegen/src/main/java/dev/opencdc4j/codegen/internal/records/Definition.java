package dev.opencdc4j.codegen.internal.records;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Database;
import dev.opencdc4j.table.Default;
import dev.opencdc4j.table.ReplicaIdentity;
import dev.opencdc4j.table.ReusedName;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.table.TableName;
import dev.opencdc4j.value.Bits;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Interval;
import dev.opencdc4j.value.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The expression that builds a {@link Table}. It is a chain of builder calls, or the table's JSON where such a chain
 * would be past what javac and the JVM allow, or a default has no simple literal.
 */
final class Definition {
    private static final int MOST_CALLS = 150;
    private static final int MOST_STRINGS = 1500;
    private static final int LONGEST_STRING = 10_000;

    private static final ClassName COLUMN = ClassName.get(Column.class);
    private static final ClassName TYPE = ClassName.get(ColumnType.class);
    private static final ClassName SIMPLE = ClassName.get(ColumnType.Simple.class);
    private static final ClassName LIST = ClassName.get(List.class);
    private static final Map<ColumnType, String> NAMED_TYPES = Map.of(
            ColumnType.INT8, "INT8",
            ColumnType.INT16, "INT16",
            ColumnType.INT32, "INT32",
            ColumnType.INT64, "INT64",
            ColumnType.TEXT, "TEXT",
            ColumnType.BINARY, "BINARY");

    private int strings;
    private boolean writable = true;

    private Definition() {}

    static CodeBlock of(Table table) {
        if (table.columns().size()
                        + table.droppedColumns().size()
                        + table.aliases().size()
                <= MOST_CALLS) {
            Definition definition = new Definition();
            CodeBlock chain = definition.table(table);
            if (definition.writable && definition.strings <= MOST_STRINGS) {
                return chain;
            }
        }
        String json = Catalog.of(table).toJson().lines().map(String::strip).collect(Collectors.joining());
        return CodeBlock.of("$T.fromJson($L).tables().get(0)", Catalog.class, Literals.longString(json));
    }

    private CodeBlock table(Table table) {
        CodeBlock.Builder code = CodeBlock.builder().add("$T.named($L)$>$>", Table.class, parts(table.name()));
        table.database().ifPresent(database -> code.add("\n.database($T.$L)", Database.class, database.name()));
        table.columns().forEach(column -> code.add("\n.column($L)", column(column)));
        if (!table.key().isEmpty()) {
            code.add("\n.key($L)", strings(table.key()));
        }
        if (table.replicaIdentity() != ReplicaIdentity.DEFAULT) {
            code.add(
                    "\n.replicaIdentity($T.$L",
                    ReplicaIdentity.class,
                    table.replicaIdentity().name());
            if (table.replicaIdentity() == ReplicaIdentity.INDEX) {
                table.identityColumns().forEach(column -> code.add(", $L", string(column)));
            }
            code.add(")");
        }
        table.droppedColumns().forEach(column -> code.add("\n.droppedColumn($L)", column(column)));
        if (!table.reusedNames().isEmpty()) {
            code.add(
                    "\n.reusedNames($L)",
                    table.reusedNames().stream().map(this::reuse).collect(CodeBlock.joining(",$W")));
        }
        table.aliases().forEach(alias -> code.add("\n.alias($L)", name(alias)));
        table.pattern().ifPresent(regex -> code.add("\n.pattern($L)", string(regex)));
        table.schemas().ifPresent(regex -> code.add("\n.schemas($L)", string(regex)));
        table.partitionOf().ifPresent(parent -> code.add("\n.partitionOf($L)", name(parent)));
        return code.add("\n.build()$<$<").build();
    }

    private CodeBlock reuse(ReusedName reuse) {
        return CodeBlock.of(
                "new $T($L, $L, $T.of($L))",
                ReusedName.class,
                string(reuse.name()),
                reuse.times(),
                LIST,
                strings(reuse.newerColumns()));
    }

    private String parts(TableName name) {
        return name.schema() == null ? string(name.name()) : string(name.schema()) + ", " + string(name.name());
    }

    private CodeBlock name(TableName name) {
        return name.database() == null
                ? CodeBlock.of("$T.of($L)", TableName.class, parts(name))
                : CodeBlock.of(
                        "new $T($L, $L, $L)",
                        TableName.class,
                        string(name.database()),
                        string(name.schema()),
                        string(name.name()));
    }

    private CodeBlock column(Column column) {
        CodeBlock.Builder code =
                CodeBlock.builder().add("$T.of($L,$W$L", COLUMN, string(column.name()), type(column.type()));
        if (!column.sqlType().isEmpty()) {
            code.add(",$W$L", string(column.sqlType()));
        }
        code.add(column.nullable() ? ")" : ").notNull()");
        if (!column.baseSqlType().equals(column.sqlType())) {
            code.add(".withBaseSqlType($L)", string(column.baseSqlType()));
        }
        if (!column.defaultValue().equals(Default.NONE)) {
            code.add("$>$>\n.withDefault($L)$<$<", defaultValue(column.defaultValue()));
        }
        if (!column.backfill().equals(column.defaultValue())) {
            code.add("$>$>\n.withBackfill($L)$<$<", defaultValue(column.backfill()));
        }
        if (column.generated()) {
            code.add(".asGenerated()");
        }
        if (!column.formerNames().isEmpty()) {
            code.add(".formerly($L)", strings(column.formerNames()));
        }
        if (!column.formerTypes().isEmpty()) {
            code.add(
                    ".formerlyOfType($L)",
                    column.formerTypes().stream().map(this::type).collect(CodeBlock.joining(", ")));
        }
        return code.build();
    }

    private CodeBlock type(ColumnType type) {
        if (type instanceof ColumnType.Simple simple) {
            return CodeBlock.of("$T.$L", SIMPLE, simple.name());
        } else if (NAMED_TYPES.containsKey(type)) {
            return CodeBlock.of("$T.$L", TYPE, NAMED_TYPES.get(type));
        }
        return CodeBlock.of("new $T($L)", TYPE.nestedClass(type.getClass().getSimpleName()), arguments(type));
    }

    private CodeBlock arguments(ColumnType type) {
        if (type instanceof ColumnType.Int integer) {
            return CodeBlock.of("$L, $L", integer.bits(), integer.unsigned());
        } else if (type instanceof ColumnType.Decimal decimal) {
            return CodeBlock.of("$L, $L", decimal.precision(), decimal.scale());
        } else if (type instanceof ColumnType.Text text) {
            return CodeBlock.of("$L", text.maxLength());
        } else if (type instanceof ColumnType.Binary binary) {
            return CodeBlock.of("$L", binary.maxLength());
        } else if (type instanceof ColumnType.BitString bits) {
            return CodeBlock.of("$L, $L", bits.length(), bits.varying());
        } else if (type instanceof ColumnType.Temporal time) {
            return CodeBlock.of(
                    "$T.$L, $L", ColumnType.Temporal.Kind.class, time.kind().name(), time.precision());
        } else if (type instanceof ColumnType.Enumeration labels) {
            return CodeBlock.of("$L,$W$T.of($L)", string(labels.name()), LIST, strings(labels.labels()));
        } else if (type instanceof ColumnType.LabelSet labels) {
            return CodeBlock.of("$T.of($L)", LIST, strings(labels.labels()));
        } else if (type instanceof ColumnType.ListOf list) {
            return type(list.element());
        } else if (type instanceof ColumnType.MapOf map) {
            return type(map.value());
        }
        List<CodeBlock> fields =
                ((ColumnType.Struct) type).fields().stream().map(this::column).toList();
        return CodeBlock.of("$T.of($>$>\n$L$<$<)", LIST, CodeBlock.join(fields, ",\n"));
    }

    private CodeBlock defaultValue(Default value) {
        if (value instanceof Default.Constant constant) {
            return CodeBlock.of("new $T($L)", Default.Constant.class, literal(constant.value()));
        }
        return value instanceof Default.Expression expression
                ? CodeBlock.of("new $T($L)", Default.Expression.class, string(expression.sql()))
                : CodeBlock.of("$T.NONE", Default.class);
    }

    private CodeBlock literal(Object value) {
        strings++;
        if (value instanceof String text) {
            return CodeBlock.of("$L", string(text));
        } else if (value instanceof Boolean || value instanceof Integer) {
            return CodeBlock.of("$L", value);
        } else if (value instanceof Long) {
            return CodeBlock.of("$LL", value);
        } else if (value instanceof Short || value instanceof Byte) {
            return CodeBlock.of("($L) $L", value instanceof Short ? "short" : "byte", value);
        } else if (value instanceof Float || value instanceof Double) {
            return CodeBlock.of("$T.valueOf($S)", value.getClass(), Spelling.of(value));
        } else if (value instanceof BigDecimal || value instanceof BigInteger || value instanceof Bits) {
            return CodeBlock.of("new $T($L)", value.getClass(), string(value.toString()));
        } else if (value instanceof Temporal || value instanceof Duration) {
            return CodeBlock.of("$T.parse($S)", value.getClass(), value);
        } else if (value instanceof Interval span) {
            return CodeBlock.of("new $T($L, $L, $LL)", Interval.class, span.months(), span.days(), span.micros());
        } else if (value instanceof UUID id) {
            String high = Long.toHexString(id.getMostSignificantBits());
            return CodeBlock.of(
                    "new $T(0x$LL, 0x$LL)", UUID.class, high, Long.toHexString(id.getLeastSignificantBits()));
        } else if (value instanceof Bytes bytes) {
            return CodeBlock.of("$T.ofBase64($L)", Bytes.class, string(bytes.toBase64()));
        } else if (value instanceof List<?> list && list.stream().allMatch(element -> element != null)) {
            return CodeBlock.of(
                    "$T.of($L)", LIST, list.stream().map(this::literal).collect(CodeBlock.joining(",$W")));
        }
        writable &= value.equals(Map.of());
        return CodeBlock.of("$T.of()", Map.class);
    }

    private CodeBlock strings(List<String> texts) {
        return texts.stream().map(text -> CodeBlock.of("$L", string(text))).collect(CodeBlock.joining(",$W"));
    }

    private String string(@Nullable String text) {
        if (text == null) {
            return "null";
        }
        strings++;
        writable &= text.length() <= LONGEST_STRING;
        return Literals.string(text);
    }
}
