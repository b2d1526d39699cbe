/** Kafka Connect's structs as a wire form of Debezium's messages, beside JSON and Avro. Not API. */
@NullMarked
package dev.opencdc4j.kafka.internal.structs;

import org.jspecify.annotations.NullMarked;
