package dev.opencdc4j.table;

import java.util.List;

/**
 * A name that has meant more than one column, as after a swap, or a drop and an add. An event that has it cannot be
 * read unless it shows that it is newer than that.
 *
 * @param name the name
 * @param times how often it has passed to another column
 * @param newerColumns names that only events from after the last time can have
 */
public record ReusedName(String name, int times, List<String> newerColumns) {
    public ReusedName {
        newerColumns = List.copyOf(newerColumns);
    }
}
