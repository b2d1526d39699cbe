/** Messages, settings, and the look-up of dialects by name. */
@NullMarked
package dev.opencdc4j.dialect;

import org.jspecify.annotations.NullMarked;
