package dev.opencdc4j.codegen.internal.records;

import com.palantir.javapoet.ClassName;
import dev.opencdc4j.codegen.internal.records.Scope.Claim;
import dev.opencdc4j.codegen.internal.records.Selection.ChosenColumn;
import dev.opencdc4j.codegen.internal.records.Selection.ChosenTable;
import dev.opencdc4j.codegen.internal.records.Shape.Member;
import dev.opencdc4j.table.Column;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Settles one table's record: its members, and the enums and records nested in it. */
final class TableShape {
    /** Joins the names on the way to a nested field. It divides words, and no database allows it in a name. */
    private static final String STEP = "\0";

    private final ChosenTable chosen;
    private final ClassName name;
    private final Map<ColumnType, Shape.Labels> sharedEnums;
    private final Findings findings;
    private final List<Shape> nested = new ArrayList<>();
    private final Map<String, String> nestedNames = new HashMap<>();

    TableShape(ChosenTable chosen, ClassName name, Map<ColumnType, Shape.Labels> sharedEnums, Findings findings) {
        this.chosen = chosen;
        this.name = name;
        this.sharedEnums = sharedEnums;
        this.findings = findings;
    }

    Shape.Row settle() {
        Scope scope = Naming.nestedClasses();
        scope.take(name.simpleName());
        List<Claim> claims = new ArrayList<>();
        claimClasses("", chosen.columns(), scope, claims);
        nestedNames.putAll(scope.grant(claims));
        return new Shape.Row(name, chosen.table(), members("", chosen.columns()), nested);
    }

    private void claimClasses(String prefix, List<ChosenColumn> columns, Scope scope, List<Claim> claims) {
        for (ChosenColumn each : columns) {
            ColumnType type = JavaTypes.innermost(each.column().type());
            String path = prefix + each.column().name();
            if (JavaTypes.isChosen(each) || !JavaTypes.hasClass(type)) {
                continue;
            }
            Shape.Labels shared = sharedEnums.get(type);
            if (shared != null) {
                scope.take(shared.name().simpleName());
            } else {
                claims.add(Naming.supportingClass(path, path));
                claimClasses(path + STEP, fieldsOf(type), scope, claims);
            }
        }
    }

    private static List<ChosenColumn> fieldsOf(ColumnType type) {
        return type instanceof ColumnType.Struct struct
                ? struct.fields().stream().map(ChosenColumn::plain).toList()
                : List.of();
    }

    private List<Member> members(String prefix, List<ChosenColumn> columns) {
        Map<String, String> accessors = accessors(columns);
        Map<String, String> constants = Naming.constants(Set.copyOf(accessors.values()))
                .grant(accessors.entrySet().stream()
                        .map(entry -> Naming.constant(entry.getKey(), entry.getValue()))
                        .toList());
        List<Member> members = new ArrayList<>();
        for (ChosenColumn each : columns) {
            Column column = each.column();
            members.add(new Member(
                    column,
                    Objects.requireNonNull(accessors.get(column.name())),
                    Objects.requireNonNull(constants.get(column.name())),
                    typeOf(prefix + column.name(), each)));
        }
        return members;
    }

    private Map<String, String> accessors(List<ChosenColumn> columns) {
        Scope scope = Naming.accessors(name.simpleName());
        Map<String, String> accessors = new HashMap<>();
        List<Claim> claims = new ArrayList<>();
        for (ChosenColumn each : columns) {
            String wish = each.accessor();
            if (wish != null && isAccessor(wish) && scope.take(wish)) {
                accessors.put(each.column().name(), wish);
                continue;
            }
            if (wish != null) {
                mistake(
                        each,
                        "the accessor " + wish + " is reserved, is another column's, or is not a Java name that"
                                + " starts in lower case; choose another");
            }
            claims.add(Naming.accessor(each.column().name()));
        }
        accessors.putAll(scope.grant(claims));
        return accessors;
    }

    private static boolean isAccessor(String name) {
        return SourceVersion.isIdentifier(name) && !Character.isUpperCase(name.codePointAt(0));
    }

    private JavaType typeOf(String path, ChosenColumn each) {
        Column column = each.column();
        if (JavaTypes.isChosen(each)) {
            return JavaTypes.chosen(column.type(), each, problem -> mistake(each, problem));
        }
        if (JavaTypes.labels(JavaTypes.innermost(column.type())).size() > JavaTypes.MOST_LABELS) {
            findings.notes.add(Findings.place(chosen.table(), column) + "a String, since it has more than "
                    + JavaTypes.MOST_LABELS + " labels, which is more than an enum can hold");
        }
        return JavaTypes.usual(column.type(), () -> classOf(path, column));
    }

    private ClassName classOf(String path, Column column) {
        ColumnType type = JavaTypes.innermost(column.type());
        Shape.Labels shared = sharedEnums.get(type);
        if (shared != null) {
            return shared.name();
        }
        ClassName className = name.nestedClass(Objects.requireNonNull(nestedNames.get(path)));
        String dotted = path.replace(STEP, ".");
        if (type instanceof ColumnType.Struct struct) {
            Table.Builder fields = Table.named(dotted);
            struct.fields().forEach(fields::column);
            nested.add(new Shape.Row(className, fields.build(), members(path + STEP, fieldsOf(type)), List.of()));
        } else {
            nested.add(Shapes.labels(className, "column " + dotted, type));
        }
        return className;
    }

    private void mistake(ChosenColumn column, String problem) {
        findings.mistakes.add(Findings.place(chosen.table(), column.column()) + problem);
    }
}
