/** The dialect {@code typed-avro}. */
@NullMarked
package dev.opencdc4j.avro.internal.typed;

import org.jspecify.annotations.NullMarked;
