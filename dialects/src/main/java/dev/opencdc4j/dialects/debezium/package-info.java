/** The {@code debezium} dialect: Debezium's envelope in JSON, with or without its schema. */
@NullMarked
package dev.opencdc4j.dialects.debezium;

import org.jspecify.annotations.NullMarked;
