/** Events seen as Java records, and the tables that they add up to. */
@NullMarked
package dev.opencdc4j.typed;

import org.jspecify.annotations.NullMarked;
