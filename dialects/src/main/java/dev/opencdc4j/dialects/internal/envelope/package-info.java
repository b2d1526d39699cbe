/** The meaning of Debezium's envelope, whatever the wire format. Not API. */
@NullMarked
package dev.opencdc4j.dialects.internal.envelope;

import org.jspecify.annotations.NullMarked;
