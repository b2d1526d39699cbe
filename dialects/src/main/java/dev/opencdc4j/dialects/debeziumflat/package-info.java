/** The {@code debezium-flat} dialect: Debezium's rows after its ExtractNewRecordState transformation. */
@NullMarked
package dev.opencdc4j.dialects.debeziumflat;

import org.jspecify.annotations.NullMarked;
