package dev.opencdc4j.conformance;

import dev.opencdc4j.conformance.internal.KitFiles;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Plain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules in every {@code opencdc-conformance/rules/*.json} on the class path. A file is one topic. */
public final class Rules {
    private static final Pattern ID = Pattern.compile("[A-Z][A-Z0-9]*-[0-9]{1,6}");

    private final List<Topic> topics = new ArrayList<>();
    private final Map<String, Rule> byId = new LinkedHashMap<>();

    /** The rules of one file, and a sentence or two about them. */
    public record Topic(String title, String about, List<Rule> rules) {}

    private Rules() {}

    public static Rules load() {
        return load(List.of());
    }

    /** Adds the rules of folders or jars that are laid out like {@code opencdc-conformance}. */
    public static Rules load(List<Path> more) {
        Rules rules = new Rules();
        KitFiles.find("rules", more).forEach(file -> rules.topics.add(file.read(rules::topic)));
        return rules;
    }

    private Topic topic(Map<String, @Nullable Object> file) {
        String title = Plain.member(file, "title", Plain::string);
        List<Rule> rules = new ArrayList<>();
        for (Object each : Plain.member(file, "rules", Plain::array)) {
            Map<String, @Nullable Object> members = Plain.object(each);
            Rule rule = new Rule(
                    Plain.member(members, "id", Plain::string),
                    Plain.member(members, "level", Rules::level),
                    Plain.member(members, "text", Plain::string),
                    title);
            if (!ID.matcher(rule.id()).matches() || byId.putIfAbsent(rule.id(), rule) != null) {
                throw OpenCdcException.expected("an id like MODEL-1 that no other rule has", rule.id());
            }
            rules.add(rule);
        }
        return new Topic(title, Plain.optional(file, "about", Plain::string, ""), List.copyOf(rules));
    }

    private static Level level(@Nullable Object name) {
        return Arrays.stream(Level.values())
                .filter(level -> level.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Plain.unexpected("MUST, SHOULD or EXTENSION", name));
    }

    public List<Topic> topics() {
        return List.copyOf(topics);
    }

    public List<Rule> all() {
        return List.copyOf(byId.values());
    }

    public Rule get(String id) {
        Rule rule = byId.get(id);
        if (rule == null) {
            throw new OpenCdcException(
                    Kind.SETTINGS, "there is no rule " + OpenCdcException.excerpt(id) + "; state it in rules/*.json");
        }
        return rule;
    }
}
