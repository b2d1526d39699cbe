package dev.opencdc4j.conformance.stream;

import dev.opencdc4j.conformance.Rule;
import dev.opencdc4j.conformance.Rules;

/** Names for the rules of {@code rules/stream.json}, each with the reason why a capture may give nothing to judge. */
enum StreamRule {
    VALID(1, "the capture has no message"),
    IMAGES(2, "the capture has no change"),
    KEY(3, "no change has a key"),
    POSITION(4, "no record has a position of its own"),
    SAME_AGAIN(5, "no change was seen to be delivered again"),
    CATCHES_UP(6, "no change was seen to be delivered again"),
    ORDER(7, "no row has two changes with a key and log coordinates"),
    ROW_EXISTS(8, "no create, update or delete could be followed"),
    BEFORE(9, "no change has an old row that could be compared"),
    STALE_SNAPSHOT(10, "no snapshot row has a key and log coordinates"),
    MARKERS(11, "the capture has no transaction markers"),
    COUNTS(12, "no transaction marker has a count"),
    FINAL_ROWS(13, "no final rows were given"),
    COORDINATES(14, "the capture has no change but snapshot rows"),
    SNAPSHOT_FIRST(15, "the capture has no snapshot"),
    ONE_PARTITION(16, "the capture names no partitions");

    private static final Rules RULES = Rules.load();

    final String whyUntried;
    private final int number;

    StreamRule(int number, String whyUntried) {
        this.number = number;
        this.whyUntried = whyUntried;
    }

    Rule rule() {
        return RULES.get("STREAM-" + number);
    }
}
