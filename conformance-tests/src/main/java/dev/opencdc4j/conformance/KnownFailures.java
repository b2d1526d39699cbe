package dev.opencdc4j.conformance;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The failures that an implementation admits to. A line is the id of a check or of a rule, then {@code #} and a reason;
 * either may be missing. The list is strict: an entry that no longer fails makes the run fail.
 */
public final class KnownFailures {
    public static final KnownFailures NONE = parse("");
    private static final int LONGEST_REASON = 160;

    private final List<Line> lines;
    private final Map<String, String> reasons = new HashMap<>();

    private record Line(String id, String reason, String text) {}

    private KnownFailures(List<Line> lines) {
        this.lines = lines;
        lines.stream().filter(line -> !line.id.isEmpty()).forEach(line -> reasons.putIfAbsent(line.id, line.reason));
    }

    public static KnownFailures read(Path file) {
        String text = TextFiles.read(file, Kind.SETTINGS);
        try {
            return parse(text);
        } catch (OpenCdcException e) {
            throw e.at(file.toString());
        }
    }

    public static KnownFailures parse(String text) {
        List<Line> lines = new ArrayList<>();
        for (String line : text.lines().toList()) {
            int hash = line.indexOf('#');
            String id = (hash < 0 ? line : line.substring(0, hash)).strip();
            if (id.chars().anyMatch(Character::isWhitespace)) {
                throw new OpenCdcException(
                                Kind.SETTINGS,
                                "expected one id, then # and a reason, found " + OpenCdcException.excerpt(id))
                        .at("line " + (lines.size() + 1));
            }
            lines.add(new Line(id, hash < 0 ? "" : line.substring(hash + 1).strip(), line));
        }
        return new KnownFailures(lines);
    }

    /** The reason given for this check or its rule, if either is listed. */
    public Optional<String> reasonFor(Result result) {
        return Optional.ofNullable(reasons.get(result.id()))
                .or(() -> Optional.ofNullable(reasons.get(result.rule().id())));
    }

    /**
     * The entries that excuse no failure, in the file's order.
     *
     * @param partial whether only some checks ran, so that nothing is known of the others, nor of a whole rule
     */
    public List<String> stale(List<Result> results, boolean partial) {
        Set<String> ran = results.stream().map(Result::id).collect(Collectors.toSet());
        Set<String> failed = new HashSet<>();
        for (Result result : results) {
            if (result.verdict().isFailure()) {
                failed.add(result.id());
                failed.add(result.rule().id());
            }
        }
        return lines.stream()
                .map(Line::id)
                .filter(id -> !id.isEmpty() && !failed.contains(id) && (!partial || ran.contains(id)))
                .distinct()
                .toList();
    }

    /** This list without {@code stale}, and with {@code failures} at its end. All other lines stay as they are. */
    KnownFailures updated(List<String> stale, List<Result> failures, boolean byRule) {
        Set<String> dropped = Set.copyOf(stale);
        List<Line> kept = new ArrayList<>(lines);
        kept.removeIf(line -> dropped.contains(line.id));
        Set<String> added = new HashSet<>();
        for (Result failure : failures) {
            String id = byRule ? failure.rule().id() : failure.id();
            String reason = failure.message()
                    .replaceAll("[\\s\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]+", " ")
                    .replaceFirst("^(.{" + LONGEST_REASON + "}).+", "$1...")
                    .strip();
            if (added.add(id)) {
                kept.add(new Line(id, reason, id + " # " + reason));
            }
        }
        return new KnownFailures(kept);
    }

    /** The text of the file. */
    public String text() {
        return lines.stream().map(line -> line.text + "\n").collect(Collectors.joining());
    }
}
