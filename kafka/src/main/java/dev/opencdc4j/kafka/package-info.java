/** Events on Kafka: a reader of whole records, serdes, and validation in producers. */
@NullMarked
package dev.opencdc4j.kafka;

import org.jspecify.annotations.NullMarked;
