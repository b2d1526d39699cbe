package dev.opencdc4j.dialects.internal.rows;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.model.ColumnState;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The mode in which a reader serves the validator. It takes only the usual form of a row's change, which the published
 * schema is sure to accept, and it hides no value of an old row. A refusal says nothing against the message.
 */
public final class Strict {
    private static final String SETTING = "opencdc.internal.strict";

    private Strict() {}

    public static Settings on(Settings settings) {
        return settings.with(SETTING, "true");
    }

    /** The parser for a reader with these settings, which also tells its parts the mode. */
    public static Json json(Settings settings) {
        return settings.flag(SETTING, false) ? Json.strict(settings.limits(), false) : Json.within(settings.limits());
    }

    /** The same, for a reader that would not notice a member which comes twice. */
    public static Json jsonWithoutDuplicates(Settings settings) {
        return settings.flag(SETTING, false) ? Json.strict(settings.limits(), true) : Json.within(settings.limits());
    }

    public static void require(boolean usual) {
        Json.requireUsual(usual);
    }

    /** Requires each of these members to be missing, null, or of this class. */
    public static void requireAll(Class<?> type, Function<String, @Nullable Object> members, List<String> names) {
        for (String name : names) {
            Object member = members.apply(name);
            require(member == null || member == ColumnState.ABSENT || type.isInstance(member));
        }
    }
}
