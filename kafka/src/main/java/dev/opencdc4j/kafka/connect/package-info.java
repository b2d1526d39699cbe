/** The converter for Kafka Connect. */
@NullMarked
package dev.opencdc4j.kafka.connect;

import org.jspecify.annotations.NullMarked;
