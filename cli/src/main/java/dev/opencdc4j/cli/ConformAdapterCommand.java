package dev.opencdc4j.cli;

import dev.opencdc4j.cli.internal.output.IoFailure;
import dev.opencdc4j.cli.internal.output.Output;
import dev.opencdc4j.cli.internal.output.Stdio;
import dev.opencdc4j.conformance.codec.Adapter;
import dev.opencdc4j.conformance.codec.ReferenceCodec;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "adapter",
        header = "Answers the kit's requests on standard input with opencdc4j's own codecs.",
        footer = "  opencdc conform codec -- opencdc conform adapter")
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ConformAdapterCommand implements Runnable {
    @ParentCommand
    ConformCommand conform;

    @Override
    public void run() {
        Stdio stdio = conform.main.stdio;
        try (Output output = Output.standard(stdio)) {
            Adapter.serve(new ReferenceCodec(), stdio.in(), output);
        } catch (IOException e) {
            throw new IoFailure("standard input", e);
        }
    }
}
