package dev.opencdc4j.dialects.internal.files;

import dev.opencdc4j.internal.json.Json;

/**
 * What the entries of one JSON file share.
 *
 * @param name the file, as the user named it
 * @param json parses within the run's limits
 * @param bare whether a value is the message's value even if it looks like a whole message
 */
record JsonFile(String name, Json json, boolean bare) {
    String place(long line) {
        return name + ":" + line;
    }
}
