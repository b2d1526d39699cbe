/** Tables from what Debezium says of them: its Avro schemas, and the schema blocks of captured events. Not API. */
@NullMarked
package dev.opencdc4j.codegen.internal.captures;

import org.jspecify.annotations.NullMarked;
