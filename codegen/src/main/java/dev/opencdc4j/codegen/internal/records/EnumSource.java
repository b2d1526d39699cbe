package dev.opencdc4j.codegen.internal.records;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import javax.lang.model.element.Modifier;

/** An enum whose constants know their labels. */
final class EnumSource {
    private EnumSource() {}

    static TypeSpec.Builder of(Shape.Labels shape) {
        TypeSpec.Builder type = TypeSpec.enumBuilder(shape.name())
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("The labels of $L.\n", Javadoc.text(shape.origin()));
        shape.constants()
                .forEach((label, constant) -> type.addEnumConstant(
                        constant,
                        TypeSpec.anonymousClassBuilder("$L", Literals.string(label))
                                .build()));
        return type.addField(String.class, "label", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(String.class, "label")
                        .addStatement("this.label = label")
                        .build())
                .addMethod(MethodSpec.methodBuilder("label")
                        .addJavadoc("The label as the database spells it.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(String.class)
                        .addStatement("return label")
                        .build());
    }
}
