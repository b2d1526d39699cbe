package dev.opencdc4j.dialects.opencdc;

import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.DialectProvider;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Losses;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.dialect.Written;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Tombstone;
import dev.opencdc4j.table.Catalog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@code opencdc} known to {@link dev.opencdc4j.dialect.Dialects}. */
public final class OpenCdcProvider implements DialectProvider {
    @Override
    public String name() {
        return "opencdc";
    }

    @Override
    public Dialect create(Settings settings) {
        boolean allowsLoss = settings.allowsLoss();
        return new Dialect() {
            @Override
            public EventReader reader(Catalog catalog) {
                return message -> message.value() == null ? List.of() : List.of(ChangeRecord.fromJson(message.value()));
            }

            @Override
            public EventWriter writer(Catalog catalog) {
                return event -> {
                    Event said =
                            event instanceof Tombstone tombstone && tombstone.namesRow() ? tombstone.toDelete() : event;
                    return said instanceof ChangeRecord change
                            ? Written.of(Message.of(change.toJson()))
                            : new Losses(name(), allowsLoss, event).skipEvent();
                };
            }
        };
    }

    @Override
    public boolean recognizes(Map<String, @Nullable Object> value) {
        return value.get("operation") instanceof String
                && value.get("payload") instanceof Map
                && value.containsKey("position");
    }
}
