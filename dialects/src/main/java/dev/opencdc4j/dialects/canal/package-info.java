/** The {@code canal} dialect: Canal's flat JSON. */
@NullMarked
package dev.opencdc4j.dialects.canal;

import org.jspecify.annotations.NullMarked;
