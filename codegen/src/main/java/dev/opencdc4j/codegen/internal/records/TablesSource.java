package dev.opencdc4j.codegen.internal.records;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The class {@code Tables}, with the catalog of every generated table. */
final class TablesSource {
    /** More would come near the JVM's limits on one class and one method. */
    private static final int TABLES_IN_A_CLASS = 1000;

    private TablesSource() {}

    static TypeSpec.Builder of(ClassName name, List<ClassName> rows) {
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addModifiers(PUBLIC, FINAL)
                .addJavadoc("What readers and writers need to know of the generated tables.\n")
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
        CodeBlock tables = rows.size() <= TABLES_IN_A_CLASS ? tables(rows) : inParts(type, name, rows);
        return type.addField(FieldSpec.builder(Catalog.class, "CATALOG", PUBLIC, STATIC, FINAL)
                .addJavadoc("Every generated table.\n")
                .initializer("$T.of($L)", Catalog.class, tables)
                .build());
    }

    private static CodeBlock inParts(TypeSpec.Builder type, ClassName name, List<ClassName> rows) {
        List<CodeBlock> parts = new ArrayList<>();
        for (int start = 0; start < rows.size(); start += TABLES_IN_A_CLASS) {
            ClassName part = name.nestedClass("Part_" + (parts.size() + 1));
            CodeBlock tables = tables(rows.subList(start, Math.min(rows.size(), start + TABLES_IN_A_CLASS)));
            type.addType(TypeSpec.classBuilder(part)
                    .addModifiers(PRIVATE, STATIC, FINAL)
                    .addMethod(MethodSpec.methodBuilder("tables")
                            .addModifiers(STATIC)
                            .returns(ParameterizedTypeName.get(List.class, Table.class))
                            .addCode("return $T.<$T>of($L);\n", List.class, Table.class, tables)
                            .build())
                    .build());
            parts.add(CodeBlock.of("$T.tables()", part));
        }
        return CodeBlock.of(
                "$T.of($L).flatMap($T::stream).toList()", Stream.class, CodeBlock.join(parts, ",$W"), List.class);
    }

    private static CodeBlock tables(List<ClassName> rows) {
        CodeBlock each = rows.stream()
                .map(row -> CodeBlock.of("\n$T.TABLE.table()", row))
                .collect(CodeBlock.joining(","));
        return CodeBlock.of("$>$>$L$<$<", each);
    }
}
