/** The {@code upsolver} dialect: Upsolver's event of time and data. */
@NullMarked
package dev.opencdc4j.dialects.upsolver;

import org.jspecify.annotations.NullMarked;
