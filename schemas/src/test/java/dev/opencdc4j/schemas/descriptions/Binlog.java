package dev.opencdc4j.schemas.descriptions;

import dev.opencdc4j.schemas.descriptions.Vocabulary.Also;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Keywords;
import dev.opencdc4j.schemas.descriptions.Vocabulary.Says;
import dev.opencdc4j.schemas.descriptions.Vocabulary.When;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Maxwell's and Canal's events share. */
final class Binlog {
    private Binlog() {}

    @Says("Columns of the row. The schema of a table lists them.")
    @Keywords("'type': 'object'")
    record Row() {}

    @Says("The columns that an inserted row must have. The schema of a table lists them.")
    record WholeRow() {}

    @Also({Row.class, WholeRow.class})
    record NewRow() {}

    @Says("The old values of the changed columns. A null was NULL; a column that is missing has not changed.")
    @Keywords("'type': ['object', 'null']")
    @When(fits = "'type': 'object'", then = Row.class)
    record OldRow() {}

    @Says("What opencdc4j's writer adds where a reader would otherwise go wrong.")
    @Keywords("'type': ['object', 'null']")
    record Note(
            @Says("The zone of the TIMESTAMP columns.") @Keywords("'enum': ['UTC', null]") @Nullable
            String zone,

            @Says("The insert is a row of a snapshot.") @Nullable
            Boolean snapshot,

            @Says("The columns that the source did not send.") @Nullable
            List<String> unavailable,

            @Says("The columns whose old value it did not send.") @Nullable
            List<String> unavailableBefore) {}
}
