/** Debezium's column encodings on Kafka Connect's types, whatever the wire format. Not API. */
@NullMarked
package dev.opencdc4j.dialects.internal.connect;

import org.jspecify.annotations.NullMarked;
