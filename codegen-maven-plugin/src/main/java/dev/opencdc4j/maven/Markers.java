package dev.opencdc4j.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/** Shows problems on the lines of the SQL, in an IDE that runs the plugin. */
final class Markers {
    private static final Pattern PLACED = Pattern.compile("(.+?):(\\d{1,9}): (.*)");

    private final BuildContext context;

    /** Clears the markers that an earlier run put on {@code files}. */
    Markers(BuildContext context, List<Path> files) {
        this.context = context;
        files.forEach(file -> context.removeMessages(file.toFile()));
    }

    /** Marks each line of {@code text} that starts with a file and a line number. */
    void add(String text, int severity) {
        // On the command line a marker would only repeat the log.
        if (context.getClass() != DefaultBuildContext.class) {
            text.lines()
                    .map(PLACED::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> context.addMessage(
                            new File(line.group(1)),
                            Integer.parseInt(line.group(2)),
                            0,
                            line.group(3),
                            severity,
                            null));
        }
    }
}
