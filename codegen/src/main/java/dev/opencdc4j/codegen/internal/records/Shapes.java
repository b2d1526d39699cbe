package dev.opencdc4j.codegen.internal.records;

import com.palantir.javapoet.ClassName;
import dev.opencdc4j.codegen.internal.records.Scope.Claim;
import dev.opencdc4j.codegen.internal.records.Selection.ChosenColumn;
import dev.opencdc4j.codegen.internal.records.Selection.ChosenTable;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.ColumnType.Enumeration;
import dev.opencdc4j.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Settles the top-level classes of a package: a record for each table, and the enums that tables share. */
final class Shapes {
    private static final Pattern CLASS_NAME = Pattern.compile("[A-Z][A-Za-z0-9_]{0,99}");

    private final String packageName;
    private final Findings findings;
    private final Scope scope = Naming.topLevelClasses();

    private Shapes(String packageName, Findings findings) {
        this.packageName = packageName;
        this.findings = findings;
    }

    static List<Shape> of(List<ChosenTable> tables, String packageName, Findings findings) {
        return new Shapes(packageName, findings).settle(tables);
    }

    private List<Shape> settle(List<ChosenTable> tables) {
        Map<String, String> classNames = nameTables(tables);
        Map<ColumnType, Shape.Labels> enums = sharedEnums(tables);
        List<Shape> shapes = new ArrayList<>();
        for (ChosenTable table : tables) {
            ClassName name = ClassName.get(packageName, classNames.get(Naming.identity(table.source())));
            shapes.add(new TableShape(table, name, enums, findings).settle());
        }
        shapes.addAll(enums.values());
        return shapes;
    }

    private Map<String, String> nameTables(List<ChosenTable> tables) {
        Map<String, String> names = new LinkedHashMap<>();
        List<Claim> claims = new ArrayList<>();
        for (ChosenTable table : tables) {
            String chosen = table.className();
            if (chosen != null && CLASS_NAME.matcher(chosen).matches() && scope.take(chosen)) {
                names.put(Naming.identity(table.source()), chosen);
                continue;
            }
            if (chosen != null) {
                findings.mistakes.add(Findings.place(table.table()) + "the className " + chosen
                        + " is reserved, is another table's, or is not ASCII with a capital first; choose another");
            }
            claims.add(Naming.table(table.source()));
        }
        names.putAll(scope.grant(claims));
        return names;
    }

    private Map<ColumnType, Shape.Labels> sharedEnums(List<ChosenTable> tables) {
        Map<Enumeration, Claim> claims = new LinkedHashMap<>();
        tables.stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> !JavaTypes.isChosen(column))
                .map(ChosenColumn::column)
                .forEach(column -> claimEnums(column.type(), claims));
        Map<String, String> names = scope.grant(List.copyOf(claims.values()));
        Map<ColumnType, Shape.Labels> enums = new LinkedHashMap<>();
        claims.forEach((type, claim) -> enums.put(
                type, labels(ClassName.get(packageName, names.get(claim.identity())), "type " + type.name(), type)));
        return enums;
    }

    private static void claimEnums(ColumnType columnType, Map<Enumeration, Claim> claims) {
        ColumnType type = JavaTypes.innermost(columnType);
        if (type instanceof ColumnType.Struct struct) {
            struct.fields().forEach(field -> claimEnums(field.type(), claims));
        } else if (type instanceof Enumeration enumeration && enumeration.name() != null && JavaTypes.hasClass(type)) {
            claims.computeIfAbsent(enumeration, Shapes::claim);
        }
    }

    /** A type of another schema falls back on its full name. */
    private static Claim claim(Enumeration type) {
        String name = Objects.requireNonNull(type.name());
        String identity = name + "\0" + String.join("\0", type.labels());
        TableName parts = TableName.parse(name);
        Claim bare = Naming.supportingClass(identity, parts.name());
        if (parts.schema() == null) {
            return bare;
        }
        List<String> wishes =
                new ArrayList<>(Naming.supportingClass(identity, name).wishes());
        wishes.add(0, bare.wishes().get(0));
        return new Claim(identity, wishes, bare.senior() && parts.schema().equals("public"));
    }

    static Shape.Labels labels(ClassName name, String origin, ColumnType type) {
        List<String> labels = JavaTypes.labels(type).stream().distinct().toList();
        Map<String, String> names = Scope.ofMembers(reserved -> false)
                .grant(labels.stream().map(Naming::label).toList());
        Map<String, String> constants = new LinkedHashMap<>();
        labels.forEach(label -> constants.put(label, names.get(label)));
        return new Shape.Labels(name, origin, constants);
    }
}
