package dev.opencdc4j.codegen.internal.sql;

/** Why a statement cannot be followed. It never leaves the package: it becomes a finding. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int line;
    final String problem;
    /** The statement is well formed, but the server would refuse it, given the tables as they stand. */
    final boolean conflict;

    private Mistake(int line, String problem, boolean conflict) {
        super(problem, null, false, false);
        this.line = line;
        this.problem = problem;
        this.conflict = conflict;
    }

    static Mistake syntax(int line, String problem) {
        return new Mistake(line, problem, false);
    }

    static Mistake conflict(int line, String problem) {
        return new Mistake(line, problem, true);
    }
}
