package dev.opencdc4j.schemas;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.table.Catalog;
import java.util.ArrayList;
import java.util.List;

/** The checks that {@link Validator} makes of decoded events, for a dialect that has no JSON Schema. */
@Experimental
public final class EventValidator {
    private final EventChecks checks;

    public EventValidator(Catalog catalog, Settings settings) {
        Json json = Json.within(settings.limits());
        checks = new EventChecks(
                source -> new TableChecks(source, catalog.find(source).orElse(null), List.of(), List.of(), json));
    }

    /** The violations, which have no pointer. */
    public List<Violation> validate(Event event) {
        List<Finding> findings = new ArrayList<>();
        checks.check(event, !event.metadata().isUndecoded(), findings);
        return findings.stream()
                .map(finding -> finding.at(Violation.Part.VALUE, ""))
                .toList();
    }
}
