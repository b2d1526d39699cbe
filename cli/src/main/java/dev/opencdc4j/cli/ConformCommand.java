package dev.opencdc4j.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "conform",
        header = "Runs the conformance kit against a codec in any language, or a connector's output.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ConformCodecCommand.class,
            ConformAdapterCommand.class,
            ConformCasesCommand.class,
            ConformStreamCommand.class,
            ConformScenariosCommand.class,
            ConformRulesCommand.class,
        },
        footer = {"  opencdc conform codec -- python3 adapter.py", "  opencdc conform rules"})
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ConformCommand {
    @ParentCommand
    Main main;
}
