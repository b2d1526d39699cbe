package dev.opencdc4j.codegen.internal.records;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.opencdc4j.codegen.internal.records.Selection.ChosenColumn;
import dev.opencdc4j.table.ColumnType;
import dev.opencdc4j.table.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.lang.model.SourceVersion;

/** From column types to Java types. */
final class JavaTypes {
    /** An enum's initializer is one method, and the JVM limits a method to 64 KB. */
    static final int MOST_LABELS = 2000;

    private static final List<TypeName> PRIMITIVES = List.of(
            TypeName.BOOLEAN,
            TypeName.BYTE,
            TypeName.SHORT,
            TypeName.INT,
            TypeName.LONG,
            TypeName.FLOAT,
            TypeName.DOUBLE,
            TypeName.CHAR);

    private JavaTypes() {}

    /** The type within any lists and maps. */
    static ColumnType innermost(ColumnType type) {
        if (type instanceof ColumnType.ListOf list) {
            return innermost(list.element());
        }
        return type instanceof ColumnType.MapOf map ? innermost(map.value()) : type;
    }

    /** The labels of an enum or a set; none for any other type. */
    static List<String> labels(ColumnType type) {
        if (type instanceof ColumnType.Enumeration enumeration) {
            return enumeration.labels();
        }
        return type instanceof ColumnType.LabelSet set ? set.labels() : List.of();
    }

    /** Whether the type has a generated class. */
    static boolean hasClass(ColumnType type) {
        return type instanceof ColumnType.Struct
                || (!labels(type).isEmpty() && labels(type).size() <= MOST_LABELS);
    }

    /** The usual type; {@code generated} is asked only if the innermost type {@linkplain #hasClass has a class}. */
    static JavaType usual(ColumnType type, Supplier<ClassName> generated) {
        if (type instanceof ColumnType.ListOf list) {
            return usual(list.element(), generated).inList();
        } else if (type instanceof ColumnType.MapOf map) {
            return usual(map.value(), generated).inMap();
        } else if (type instanceof ColumnType.Struct) {
            return JavaType.struct(generated.get());
        } else if (hasClass(type)) {
            return type instanceof ColumnType.LabelSet
                    ? JavaType.labelSet(generated.get())
                    : JavaType.enumeration(generated.get());
        } else if (type == ColumnType.Simple.TINY_BOOLEAN) {
            return JavaType.converted(Boolean.class, "tinyBoolean");
        } else if (isOneBit(type)) {
            return JavaType.converted(Boolean.class, "bit");
        }
        return JavaType.direct(Values.classOf(type));
    }

    private static boolean isOneBit(ColumnType type) {
        return type.equals(new ColumnType.BitString(1, false));
    }

    static boolean isChosen(ChosenColumn column) {
        return column.javaType() != null || column.converter() != null;
    }

    /** The type that the user chose. After a mistake it is {@code Object}, so that the rest can be checked. */
    static JavaType chosen(ColumnType type, ChosenColumn choice, Consumer<String> mistakes) {
        String javaType = choice.javaType();
        String converter = choice.converter();
        if (type instanceof ColumnType.ListOf list) {
            JavaType elements = chosen(list.element(), choice, mistakes);
            return converter == null ? elements.inList() : elements.inShallowList();
        } else if (javaType == null) {
            mistakes.accept("a converter needs the javaType that it converts to");
        } else if (converter == null) {
            Map<Class<?>, JavaType> offered = withoutConverter(type);
            for (Map.Entry<Class<?>, JavaType> each : offered.entrySet()) {
                if (names(javaType, ClassName.get(each.getKey()))) {
                    return each.getValue();
                }
            }
            mistakes.accept("the javaType " + javaType + " needs a converter; without one it can be "
                    + offered.keySet().stream().map(Class::getSimpleName).toList());
        } else {
            try {
                return JavaType.custom(parse(javaType), className(converter));
            } catch (IllegalArgumentException e) {
                mistakes.accept(
                        "expected javaType and converter to be full class names such as com.example.Money, found "
                                + javaType + " and " + converter);
            }
        }
        return JavaType.direct(Object.class);
    }

    private static Map<Class<?>, JavaType> withoutConverter(ColumnType type) {
        Map<Class<?>, JavaType> offered = new LinkedHashMap<>();
        Class<?> inEvents = Values.classOf(type);
        if (type == ColumnType.Simple.TINY_BOOLEAN) {
            offered.put(Integer.class, JavaType.converted(Integer.class, "tinyInt"));
            offered.put(Boolean.class, JavaType.converted(Boolean.class, "tinyBoolean"));
        } else if (isOneBit(type)) {
            offered.put(Boolean.class, JavaType.converted(Boolean.class, "bit"));
        }
        offered.put(
                inEvents, inEvents == Map.class ? JavaType.direct(Object.class).inMap() : JavaType.direct(inEvents));
        if (Number.class.isAssignableFrom(inEvents)) {
            offered.put(Number.class, JavaType.direct(Number.class));
        }
        offered.put(Object.class, JavaType.direct(Object.class));
        return offered;
    }

    private static boolean names(String text, ClassName type) {
        return text.equals(type.simpleName())
                || text.equals(type.canonicalName())
                || (type.isBoxedPrimitive() && text.equals(type.unbox().toString()));
    }

    private static TypeName parse(String text) {
        return PRIMITIVES.stream()
                .map(TypeName::box)
                .filter(boxed -> names(text, (ClassName) boxed))
                .findFirst()
                .orElseGet(() -> className(text));
    }

    private static ClassName className(String text) {
        if (text.equals("String")) {
            return ClassName.get(String.class);
        } else if (!SourceVersion.isName(text) || !text.contains(".")) {
            throw new IllegalArgumentException(text);
        }
        return ClassName.bestGuess(text.replace('$', '.'));
    }
}
