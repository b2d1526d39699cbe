package dev.opencdc4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.cli.internal.output.Stdio;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command, in this process. */
record Run(int code, String out, String err) {
    /** Arguments are taken as their text, and lists of them are spread. */
    static Run of(Object... args) {
        return piping("", args);
    }

    static Run piping(String input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Run run = between(new ByteArrayInputStream(input.getBytes(UTF_8)), out, args);
        return new Run(run.code, out.toString(UTF_8), run.err);
    }

    static Run between(InputStream in, OutputStream out, Object... args) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] words = Stream.of(args)
                .flatMap(arg -> arg instanceof List<?> list ? list.stream() : Stream.of(arg))
                .map(String::valueOf)
                .toArray(String[]::new);
        int code = Main.run(new Stdio(in, out, err, false, false), words);
        assertThat(err.toString(UTF_8)).doesNotContain("\tat ");
        return new Run(code, "", err.toString(UTF_8));
    }

    Run exits(int expected) {
        assertThat(code).as(err).isEqualTo(expected);
        return this;
    }

    List<String> lines() {
        return out.lines().toList();
    }
}
