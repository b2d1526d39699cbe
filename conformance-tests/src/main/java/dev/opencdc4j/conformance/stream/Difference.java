package dev.opencdc4j.conformance.stream;

import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The columns in which two rows differ, one a line. */
final class Difference {
    private static final int MOST_COLUMNS = 12;
    private static final int SHARED_CHARACTERS = 40;

    private final List<String> columns = new ArrayList<>();
    private final StringJoiner expected = new StringJoiner("\n");
    private final StringJoiner actual = new StringJoiner("\n");

    /** Compares two {@linkplain Cells#comparable comparable} cells. */
    void compare(String column, @Nullable Object wanted, @Nullable Object found) {
        if (Objects.equals(wanted, found) || columns.size() == MOST_COLUMNS) {
            return;
        }
        String one = Cells.text(wanted);
        String other = Cells.text(found);
        // Long values are shown from just before their first difference.
        int start = Math.max(0, Arrays.mismatch(one.toCharArray(), other.toCharArray()) - SHARED_CHARACTERS);
        String label = column + ": " + (start > 0 ? "..." : "");
        columns.add(column);
        expected.add(label + Cells.cut(one.substring(start)));
        boolean looksEqual = Normalizer.normalize(one, Form.NFC).equals(Normalizer.normalize(other, Form.NFC));
        actual.add(label + Cells.cut(other.substring(start)) + (looksEqual ? " (in another Unicode normal form)" : ""));
    }

    boolean exists() {
        return !columns.isEmpty();
    }

    Finding addTo(Finding finding) {
        return finding.comparing(expected.toString(), actual.toString());
    }

    @Override
    public String toString() {
        return String.join(", ", columns);
    }
}
