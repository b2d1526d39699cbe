/** Whether a migration is safe for deployed consumers, for new code, and for an Avro registry. */
@NullMarked
package dev.opencdc4j.codegen.internal.check;

import org.jspecify.annotations.NullMarked;
