/** The dialect {@code debezium-avro}. */
@NullMarked
package dev.opencdc4j.avro.internal.debezium;

import org.jspecify.annotations.NullMarked;
