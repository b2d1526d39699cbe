package dev.opencdc4j.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Loss;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.it.Recording.Form;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.table.Catalog;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every recorded change, typed by its SQL, survives a trip through OpenCDC JSON and through Upsolver's event. */
class RecordedChangesTravelTest {
    static Stream<Arguments> cases() {
        return Recording.all().stream()
                .flatMap(recording -> Arrays.stream(Form.values()).map(form -> Arguments.of(recording, form)));
    }

    private static Stream<ChangeRecord> changes(Recording recording, Form form, Catalog catalog) {
        return recording.events(form, catalog).stream()
                .filter(ChangeRecord.class::isInstance)
                .map(ChangeRecord.class::cast);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void inOpenCdcAsAnEqualEvent(Recording recording, Form form) {
        Catalog catalog = recording.catalog();
        Dialect opencdc = Dialects.named("opencdc", Settings.none());
        EventReader reader = opencdc.reader(catalog);
        for (EventWriter writer : List.of(opencdc.writer(catalog), opencdc.writer())) {
            assertThat(changes(recording, form, catalog))
                    .isNotEmpty()
                    .allSatisfy(change -> assertThat(
                                    reader.read(writer.write(change).messages().get(0)))
                            .containsExactly(change));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void inUpsolverWithItsRowsKeyAndPlace(Recording recording, Form form) {
        Catalog catalog = recording.catalog();
        Dialect upsolver = Dialects.named("upsolver", recording.settings());
        EventReader reader = upsolver.reader(catalog);
        EventWriter writer = upsolver.writer(catalog);
        assertThat(changes(recording, form, catalog)).isNotEmpty().allSatisfy(change -> {
            Written written = writer.write(change);
            Message message = written.messages().get(0);
            ChangeRecord read = (ChangeRecord) reader.read(message).get(0);
            assertThat(read.operation()).isEqualTo(change.operation());
            // Debezium keys a table without a primary key by a unique index, which the catalog does not know.
            if (!written.losses().contains(new Loss("the names of a key's columns", false))) {
                assertThat(read.key()).isEqualTo(change.key());
            }
            assertThat(read.payload()).isEqualTo(change.payload());
            assertThat(read.metadata().table()).isEqualTo(change.metadata().table());
            assertThat(read.metadata().log()).isEqualTo(change.metadata().log());
            assertThat(writer.write(read).messages()).containsExactly(message);
        });
    }
}
