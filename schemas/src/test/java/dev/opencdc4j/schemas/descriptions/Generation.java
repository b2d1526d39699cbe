package dev.opencdc4j.schemas.descriptions;

import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.PrettyJson;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Also;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Named;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Others;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Required;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.lang.annotation.Annotation;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes a dialect's schema of its description, with jsonschema-generator. */
final class Generation {
    private static final JsonMapper JSON = new JsonMapper();

    private Generation() {}

    /** A dialect. Its {@code key} is null if its keys are not JSON, and each of its examples is a JSON value. */
    record Description(
            String dialect,
            String title,
            Class<?> value,
            @Nullable Class<?> key,
            List<String> examples) {}

    static String schemaOf(Description description) {
        SchemaBuilder builder = generator().buildMultipleSchemaDefinitions();
        ObjectNode value = builder.createSchemaReference(description.value);
        if (description.key != null) {
            builder.createSchemaReference(description.key);
        }
        ObjectNode definitions = builder.collectDefinitions("definitions");
        ObjectNode schema = JSON.createObjectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("$id", "urn:opencdc4j:schema:" + description.dialect + ":v1")
                .put("title", description.title)
                .put("description", description.value.getAnnotation(Says.class).value());
        schema.putArray("allOf").add(value);
        definitions.forEach(
                definition -> definition.path("properties").forEach(member -> mergeParts((ObjectNode) member)));
        schema.set("definitions", definitions);
        ArrayNode examples = schema.putArray("examples");
        description.examples.forEach(example -> examples.add(JSON.readTree(example)));
        return PrettyJson.of(Json.DEFAULT.parse(JSON.writeValueAsBytes(schema)));
    }

    /** The generator keeps a nullable member's type apart from its other keywords. */
    private static void mergeParts(ObjectNode node) {
        if (node.has("allOf") && node.findValue("$ref") == null) {
            node.remove("allOf").forEach(part -> node.setAll((ObjectNode) part));
        }
    }

    private static SchemaGenerator generator() {
        SchemaGeneratorConfigBuilder config = new SchemaGeneratorConfigBuilder(
                        SchemaVersion.DRAFT_7, OptionPreset.PLAIN_JSON)
                .with(Option.DEFINITIONS_FOR_ALL_OBJECTS)
                .without(Option.SCHEMA_VERSION_INDICATOR);
        config.forFields()
                .withPropertyNameOverrideResolver(
                        field -> on(field, Named.class).map(Named::value).orElse(null))
                .withDescriptionResolver(
                        field -> on(field, Says.class).map(Says::value).orElse(null))
                .withRequiredCheck(field -> on(field, Required.class).isPresent())
                .withNullableCheck(field -> !field.isFakeContainerItemScope()
                        && field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class))
                .withInstanceAttributeOverride(
                        (node, field, context) -> on(field, Keywords.class).ifPresent(more -> add(node, more)));
        config.forTypesInGeneral()
                .withPropertySorter(Comparator.comparingInt(inDeclaredOrder -> 0))
                .withDefinitionNamingStrategy((key, context) -> {
                    String name = key.getType().getErasedType().getSimpleName();
                    return name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1);
                })
                .withTypeAttributeOverride(
                        (node, scope, context) -> describe(node, scope.getType().getErasedType(), context));
        return new SchemaGenerator(config.build());
    }

    private static <A extends Annotation> Optional<A> on(FieldScope field, Class<A> annotation) {
        return Optional.ofNullable(field.isFakeContainerItemScope() ? null : field.getAnnotation(annotation));
    }

    /** A record only constrains objects; its keywords say if the value must be one. */
    private static void describe(ObjectNode node, Class<?> type, SchemaGenerationContext context) {
        if (!type.isRecord()) {
            return;
        }
        Function<Class<?>, ObjectNode> reference = other ->
                context.createDefinitionReference(context.getTypeContext().resolve(other));
        ObjectNode generated = JSON.createObjectNode().setAll(node);
        node.removeAll();
        Optional.ofNullable(type.getAnnotation(Says.class)).ifPresent(says -> node.put("description", says.value()));
        Optional.ofNullable(type.getAnnotation(Keywords.class)).ifPresent(more -> add(node, more));
        node.setAll(generated.without("type"));
        Optional.ofNullable(type.getAnnotation(Others.class))
                .ifPresent(others -> node.set("additionalProperties", reference.apply(others.value())));
        Optional.ofNullable(type.getAnnotation(Also.class))
                .ifPresent(also -> Stream.of(also.value()).map(reference).forEach(node.putArray("allOf")::add));
        ObjectNode branch = null;
        for (When when : type.getAnnotationsByType(When.class)) {
            if (when.has().isEmpty() && when.fits().isEmpty()) {
                Objects.requireNonNull(branch).set("else", reference.apply(when.then()));
            } else {
                branch = branch == null ? node : branch.putObject("else");
                branch.set("if", condition(when));
                branch.set("then", reference.apply(when.then()));
            }
        }
    }

    private static ObjectNode condition(When when) {
        if (when.has().isEmpty()) {
            return parse(when.fits());
        }
        ObjectNode condition = JSON.createObjectNode();
        condition.putArray("required").add(when.has());
        if (when.is().length > 0) {
            Stream.of(when.is())
                    .forEach(condition
                            .putObject("properties")
                            .putObject(when.has())
                            .putArray("enum")::add);
        }
        return condition;
    }

    private static void add(ObjectNode node, Keywords more) {
        node.setAll(parse(more.value()));
    }

    private static ObjectNode parse(String members) {
        return (ObjectNode) JSON.readTree("{" + members.replace('\'', '"') + "}");
    }
}
