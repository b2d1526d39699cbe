package dev.opencdc4j.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RulesPageTest {
    private static final Path PAGE =
            Path.of(System.getProperty("testdata")).resolveSibling("docs/conformance-rules.md");

    @Test
    void thePageIsTheData() throws IOException {
        StringBuilder page = new StringBuilder("""
                # Conformance rules

                What [the kit](conformance.md) holds an implementation to. A **MUST** is required by the format. A **SHOULD** is not, but
                users are hurt without it. An **EXTENSION** is what opencdc4j adds, and nobody else need follow it.
                """);
        for (Rules.Topic topic : Rules.load().topics()) {
            page.append("\n## " + topic.title() + "\n\n" + topic.about() + "\n\n| Rule | Level | |\n|---|---|---|\n");
            topic.rules()
                    .forEach(rule -> page.append(
                            "| " + rule.id() + " | " + rule.level() + " | " + markdown(rule.text()) + " |\n"));
        }
        if (System.getProperty("rules.update") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("to rewrite it, run with -Drules.update")
                .isEqualTo(page.toString());
    }

    /** Names with marks that Markdown would obey are set as code. */
    private static String markdown(String text) {
        return text.contains("`")
                ? text
                : text.replaceAll("(?<![\\w.])(?:[$_]+\\w|\\w+\\.(?=[a-z]))[\\w.]*[\\w*]", "`$0`")
                        .replace("|", "\\|");
    }
}
