/** Avro's binary encoding within limits, on plans compiled from schemas. */
@NullMarked
package dev.opencdc4j.avro.internal.binary;

import org.jspecify.annotations.NullMarked;
