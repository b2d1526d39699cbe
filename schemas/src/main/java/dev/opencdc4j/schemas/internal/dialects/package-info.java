/** The schemas of our own dialects, and how a table narrows each. */
@NullMarked
package dev.opencdc4j.schemas.internal.dialects;

import org.jspecify.annotations.NullMarked;
