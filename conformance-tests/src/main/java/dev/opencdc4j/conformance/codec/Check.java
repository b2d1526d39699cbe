package dev.opencdc4j.conformance.codec;

/** A case in one of its roles. */
record Check(Case of, Role role) {
    String id() {
        return of.id() + ":" + role.word();
    }
}
