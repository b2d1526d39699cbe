package dev.opencdc4j.model;

import org.jspecify.annotations.Nullable;

/**
 * The payload of a {@link ChangeRecord}.
 *
 * @param before the row before an update or delete, if the source sends it
 * @param after the row after anything but a delete
 * @param patch in place of {@code after}, for sources that send only what an update did
 */
public record Change(
        @Nullable Data before,
        @Nullable Data after,
        @Nullable Patch patch) {
    /** No image at all, as in a delete that has only its key. */
    public static final Change NONE = new Change(null, null, null);

    public static Change of(@Nullable Data before, @Nullable Data after) {
        return new Change(before, after, null);
    }

    public static Change of(Patch patch) {
        return new Change(null, null, patch);
    }
}
