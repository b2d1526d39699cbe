/** Kafka Connect's JSON: values, schema blocks and their wrapper. Not API. */
@NullMarked
package dev.opencdc4j.dialects.internal.connectjson;

import org.jspecify.annotations.NullMarked;
