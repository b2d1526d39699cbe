package dev.opencdc4j.model;

import dev.opencdc4j.value.Bytes;

/** A key, or a row before or after a change. */
public sealed interface Data permits RawData, StructuredData {
    /** The bytes of raw data, or the JSON of structured data. */
    Bytes bytes();
}
