package dev.opencdc4j.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "completion",
        header = "Prints a script that completes commands and options in bash and zsh.",
        footer = "  source <(opencdc completion)")
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class CompletionCommand implements Callable<Integer> {
    @ParentCommand
    Main main;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @Override
    public Integer call() {
        main.stdio.print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
        return Exit.FINE;
    }
}
