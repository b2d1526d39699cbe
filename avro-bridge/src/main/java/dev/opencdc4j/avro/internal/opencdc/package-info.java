/** The dialect {@code opencdc-avro}. */
@NullMarked
package dev.opencdc4j.avro.internal.opencdc;

import org.jspecify.annotations.NullMarked;
