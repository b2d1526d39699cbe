package dev.opencdc4j.conformance;

import java.util.StringJoiner;

/**
 * The result of one check. Text that does not apply is empty.
 *
 * @param id stable, and without white space, so that a list of known failures can name it
 * @param message what went wrong, or why the check was skipped
 * @param path where expected and actual differ: a JSON pointer, or a file and line
 * @param expected may have several lines, which reports compare with those of {@code actual}
 * @param input what the implementation was given, for people to read
 * @param rerun a command that repeats this check
 */
public record Result(
        String id,
        Rule rule,
        Verdict verdict,
        String message,
        String path,
        String expected,
        String actual,
        String input,
        String rerun) {

    public static Result pass(String id, Rule rule) {
        return of(id, rule, Verdict.PASS, "");
    }

    public static Result fail(String id, Rule rule, String message) {
        return of(id, rule, Verdict.FAIL, message);
    }

    public static Result error(String id, Rule rule, String message) {
        return of(id, rule, Verdict.ERROR, message);
    }

    public static Result skip(String id, Rule rule, String reason) {
        return of(id, rule, Verdict.SKIP, reason);
    }

    private static Result of(String id, Rule rule, Verdict verdict, String message) {
        return new Result(id, rule, verdict, message, "", "", "", "", "");
    }

    public Result at(String path) {
        return new Result(id, rule, verdict, message, path, expected, actual, input, rerun);
    }

    public Result comparing(String expected, String actual) {
        return new Result(id, rule, verdict, message, path, expected, actual, input, rerun);
    }

    public Result withInput(String input) {
        return new Result(id, rule, verdict, message, path, expected, actual, input, rerun);
    }

    public Result withRerun(String rerun) {
        return new Result(id, rule, verdict, message, path, expected, actual, input, rerun);
    }

    /** The rule and all that is known of the failure but its input, one fact a line. */
    public String describe() {
        StringJoiner lines = new StringJoiner("\n");
        add(lines, "rule", rule.id() + " (" + rule.level() + ") " + rule.text());
        add(lines, "problem", message);
        add(lines, "at", path);
        add(lines, "expected", expected);
        add(lines, "actual", actual);
        add(lines, "rerun", rerun);
        return lines.toString();
    }

    private static void add(StringJoiner lines, String label, String text) {
        String indent = " ".repeat(10);
        if (!text.isEmpty()) {
            lines.add(label + indent.substring(label.length()) + text.strip().replace("\n", "\n" + indent));
        }
    }
}
