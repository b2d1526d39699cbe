package dev.opencdc4j.dialect;

import dev.opencdc4j.Experimental;
import dev.opencdc4j.table.Catalog;
import java.util.function.Function;

/** A wire format with its settings, from {@link Dialects#named}. */
public interface Dialect {
    /** A reader that types the tables of {@code catalog}, and passes other tables through. Make one and keep it. */
    EventReader reader(Catalog catalog);

    /** A reader that knows only what the messages say about themselves. */
    default EventReader reader() {
        return reader(Catalog.empty());
    }

    /** A writer that encodes the tables of {@code catalog} by their columns, and others by their values. */
    EventWriter writer(Catalog catalog);

    default EventWriter writer() {
        return writer(Catalog.empty());
    }

    /** The dialect whose readers and writers these make. */
    @Experimental
    static Dialect of(Function<Catalog, EventReader> readers, Function<Catalog, EventWriter> writers) {
        return new Dialect() {
            @Override
            public EventReader reader(Catalog catalog) {
                return readers.apply(catalog);
            }

            @Override
            public EventWriter writer(Catalog catalog) {
                return writers.apply(catalog);
            }
        };
    }
}
