/** Column values for which the JDK has no type. */
@NullMarked
package dev.opencdc4j.value;

import org.jspecify.annotations.NullMarked;
