/** The one exception family, and the limits past which input is refused. */
@NullMarked
package dev.opencdc4j.error;

import org.jspecify.annotations.NullMarked;
