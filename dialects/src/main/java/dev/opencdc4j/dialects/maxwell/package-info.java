/** The {@code maxwell} dialect. */
@NullMarked
package dev.opencdc4j.dialects.maxwell;

import org.jspecify.annotations.NullMarked;
