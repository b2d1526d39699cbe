package dev.opencdc4j.cli;

import dev.opencdc4j.conformance.Rules;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "rules", header = "Lists the rules, by topic.", footer = "  opencdc conform rules")
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ConformRulesCommand implements Runnable {
    @ParentCommand
    ConformCommand conform;

    @Override
    public void run() {
        StringBuilder text = new StringBuilder();
        for (Rules.Topic topic : Rules.load().topics()) {
            text.append(topic.title() + "\n")
                    .append(Words.columns(topic.rules().stream()
                            .map(rule -> List.of(rule.id(), rule.level().name(), rule.text()))
                            .toList()));
        }
        conform.main.stdio.print(text.toString());
    }
}
