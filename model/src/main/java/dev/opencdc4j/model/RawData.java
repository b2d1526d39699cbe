package dev.opencdc4j.model;

import dev.opencdc4j.value.Bytes;

/**
 * Data without a known structure.
 *
 * @param bytes the data
 */
public record RawData(Bytes bytes) implements Data {}
